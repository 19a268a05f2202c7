//! PEM (RFC 7468): written strictly, and read whatever has become of its white space.

use super::fault::{self, Result};
use super::text::{contains, is_any, is_printable, split_once, starts_with};
use alloc::{format, vec::Vec};
use base64ct::{Base64, Encoding};

const BEGIN: &[u8] = b"-----BEGIN";
const END: &[u8] = b"-----END";
const DASHES: &[u8] = b"-----";
const LINE_LENGTH: usize = 64;

/// A label that has to do with keys holds one of these words.
const SUBJECTS: [&[u8]; 4] = [b"KEY", b"CERTIFICATE", b"PARAMETERS", b"PKCS7"];
/// Such a label and its closing dashes are shorter than this.
const LABEL_ROOM: usize = 32;

/// RFC 1421's `Proc-Type` of an encrypted block.
pub const ENCRYPTED: &[u8] = b"4,ENCRYPTED";

/// One block, with no white space in either half.
pub struct Block<'a> {
    pub label: &'a [u8],
    pub body: &'a [u8],
}

/// The text without its white space and quotation marks, and without the lines that are comments or
/// headers.
pub fn squeeze(text: &str) -> Vec<u8> {
    let is_remark = |line: &[u8]| {
        line.iter().any(|&c| is_any(c, b":#"))
            && !contains(line, DASHES)
            && !contains(line, ENCRYPTED)
            && !contains(line, b"DEK-Info")
    };
    let lines = text.as_bytes().split(|&c| is_any(c, b"\r\n"));
    let kept = lines.filter(|line| !is_remark(line)).flatten();
    kept.copied().filter(|&c| is_printable(c) && !is_any(c, b"\"'\\")).collect()
}

/// Gives `visit` the blocks of squeezed text. Half a block is a fault, even beside whole ones: a
/// private key that was cut off must not leave its certificate to be taken for the file's key.
pub fn each_block(mut text: &[u8], mut visit: impl FnMut(Block) -> Result<()>) -> Result<()> {
    while let Some((before, label, rest)) = split_at_marker(text, BEGIN)? {
        let (body, end_label, rest) = split_at_marker(rest, END)?.ok_or(fault::CUT_OFF)?;
        if split_at_marker(before, END)?.is_some() || contains(body, BEGIN) {
            return Err(fault::CUT_OFF);
        }
        if label != end_label {
            return Err(fault::MISLABELLED);
        }
        visit(Block { label, body })?;
        text = rest;
    }
    let ends_within_begin = (DASHES.len() + 1..BEGIN.len()).any(|length| {
        let tail = &text[text.len().saturating_sub(length)..];
        starts_with(tail, &BEGIN[..length])
    });
    if ends_within_begin || split_at_marker(text, END)?.is_some() {
        return Err(fault::CUT_OFF);
    }
    Ok(())
}

/// What stands before a BEGIN or END line, its label, and what stands after it.
type Split<'a> = (&'a [u8], &'a [u8], &'a [u8]);

/// Splits at the first line that opens with `marker` and has to do with keys. Any other, such as
/// that of a quoted message, is part of the text around the blocks.
fn split_at_marker<'a>(text: &'a [u8], marker: &[u8]) -> Result<Option<Split<'a>>> {
    let mut rest = text;
    while let Some((_, line)) = split_once(rest, marker) {
        match split_once(&line[..line.len().min(LABEL_ROOM)], DASHES) {
            Some((label, _)) if SUBJECTS.iter().any(|word| contains(label, word)) => {
                let before = &text[..text.len() - line.len() - marker.len()];
                return Ok(Some((before, label, &line[label.len() + DASHES.len()..])));
            }
            None if line.len() < LABEL_ROOM => return Err(fault::CUT_OFF),
            _ => rest = line,
        }
    }
    Ok(None)
}

/// One block, as OpenSSL lays it out.
pub fn encode(label: &str, der: &[u8]) -> Vec<u8> {
    let mut pem = format!("-----BEGIN {label}-----\n").into_bytes();
    for line in Base64::encode_string(der).as_bytes().chunks(LINE_LENGTH) {
        pem.extend(line);
        pem.push(b'\n');
    }
    pem.extend(format!("-----END {label}-----\n").as_bytes());
    pem
}
