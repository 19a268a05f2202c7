//! Finds the structures in a file, whatever wraps them.

use super::asn1::outermost;
use super::entry::{Entry, Role};
use super::fault::{self, Result};
use super::text::{self, contains, decode_base64, decode_hex, is_any};
use super::{cose, json, multikey, password::Password, pem, pfx, read, ssh};
use alloc::vec::Vec;

/// Formats without PEM's markers: what their text contains, their name, and what converts them.
const OTHER_FORMATS: [[&str; 3]; 2] = [
    ["PuTTY-User-Key-File", "a PuTTY key", "puttygen FILE -O private-openssh -o key.pem"],
    ["BEGIN SSH2", "an SSH2 public key", "ssh-keygen -i -f FILE"],
];

const OPENSSH_LABEL: &[u8] = b"OPENSSHPRIVATEKEY";

/// The structures in `file`. A fault in one of them has the index that its key would have had.
pub fn entries(file: &[u8], password: &Password) -> Result<Vec<Entry>> {
    let mut found = Vec::new();
    match read_any(file, password, true, &mut found) {
        Ok(()) => Ok(found),
        Err(fault) if [fault::NO_KEY.reason, fault::INVALID_JSON].contains(&fault.reason) => {
            Err(fault)
        }
        Err(fault) => Err(fault.at(found.iter().filter(|entry| entry.is_key()).count())),
    }
}

/// If `may_be_encoded`, the file may be any other kind of file in base64 or hexadecimal.
fn read_any(
    file: &[u8],
    password: &Password,
    may_be_encoded: bool,
    found: &mut Vec<Entry>,
) -> Result<()> {
    if pfx::is_pfx(file) {
        return pfx::read(file, password, found);
    }
    if is_der(file) {
        return read_der(file, password, found);
    }
    if cose::is_cose(file) {
        return cose::read(file, found);
    }
    if ssh::is_public_key(file) {
        found.push(Entry::of("OpenSSH", ssh::public_key(file)));
        return Ok(());
    }
    let text = text::decode(file);
    let rest = json::read(&text, found)?;
    let squeezed = pem::squeeze(&rest);
    pem::each_block(&squeezed, |block| {
        found.push(pem_entry(&block, password)?.described("", " in PEM"));
        Ok(())
    })?;
    let is_in_text = |[marker, ..]: &&[&str; 3]| contains(text.as_bytes(), marker.as_bytes());
    if let Some([_, name, command]) = OTHER_FORMATS.iter().find(is_in_text) {
        found.push(Entry::bystander(fault::container(name, command)));
    }
    // Beside a PEM block, such a line is some of the text around it.
    if found.is_empty() || contains(&squeezed, OPENSSH_LABEL) {
        // In a file of several lines a backslash belongs to a command or a comment.
        let is_one_line = !text.trim().contains(['\r', '\n']);
        ssh::read_lines(&if is_one_line { text::unescape(&text) } else { text.clone() }, found);
    }
    if found.is_empty() {
        multikey::read_words(&rest, found);
    }
    if !found.is_empty() {
        return Ok(());
    }
    if !may_be_encoded {
        return Err(fault::NO_KEY);
    }
    if text.trim().is_empty() {
        return Err(fault::EMPTY);
    }
    if text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with('#')) {
        return Ok(());
    }
    let decoded = decode_hex(rest.as_bytes()).or_else(|| decode_hex(&squeezed));
    match decoded.or_else(|| decode_base64(&squeezed)) {
        Some(inner) => read_any(&inner, password, false, found),
        None if starts_as_der(&squeezed) => Err(fault::BASE64),
        None => Err(fault::NO_KEY),
    }
}

/// Whether `file` opens with a SEQUENCE or an OID, and soon has an INTEGER or an OID. The tags of
/// those two are no characters, which tells DER from text that opens with "0", a SEQUENCE's tag.
fn is_der(file: &[u8]) -> bool {
    let opens = file.first().is_some_and(|&tag| is_any(tag, b"\x30\x06"));
    opens && file.iter().take(12).any(|&tag| is_any(tag, b"\x02\x06"))
}

/// Whether the first 16 digits of `base64`, which hold no secret yet, are those of DER.
fn starts_as_der(base64: &[u8]) -> bool {
    let start = base64.get(..16).and_then(decode_base64);
    start.is_some_and(|start| is_der(&start))
}

/// The structures of a binary file. `openssl ecparam -genkey` writes two, one after the other.
fn read_der(mut der: &[u8], password: &Password, found: &mut Vec<Entry>) -> Result<()> {
    // An editor may have added a line break, or a fixed-size buffer its zeros.
    while !der.iter().all(|&byte| is_any(byte, b"\0\r\n ")) {
        let (value, rest) = outermost(der)?;
        found.push(read::entry(value, password)?.described("", " in DER"));
        der = rest;
    }
    Ok(())
}

/// The structure in a block. Its label need only have the role right, as PKCS#8 is often found
/// under `EC PRIVATE KEY`, and the reverse.
fn pem_entry(block: &pem::Block, password: &Password) -> Result<Entry> {
    let bystander = |fault| Ok(Entry::bystander(fault));
    let (label, contents) = (block.label, || decode_base64(block.body).ok_or(fault::BASE64));
    let is_expected: fn(&Role) -> bool = match label {
        _ if contains(block.body, pem::ENCRYPTED) => {
            return read::decrypted(&password.decrypt_traditional(block.body)?);
        }
        OPENSSH_LABEL => return Ok(ssh::secret_entry(&contents()?, password)),
        b"PKCS7" => return bystander(read::pkcs7("")),
        b"ECPARAMETERS" | b"SM2PARAMETERS" => |role| *role == Role::Parameters,
        _ if label.ends_with(b"REQUEST") => return bystander(read::request("")),
        _ if label.ends_with(b"PRIVATEKEY") => |role| *role == Role::Secret,
        _ if label.ends_with(b"PUBLICKEY") => |role| *role == Role::Public,
        _ if label.ends_with(b"CERTIFICATE") => |role| matches!(role, Role::Certificate { .. }),
        _ => return bystander(fault::OTHER_LABEL),
    };
    let der = contents()?;
    let (value, rest) = outermost(&der)?;
    // OpenSSL appends its trust settings under this one label.
    if !rest.is_empty() && label != b"TRUSTEDCERTIFICATE" {
        return Err(fault::MALFORMED);
    }
    let entry = read::entry(value, password)?;
    if is_expected(&entry.role) { Ok(entry) } else { Err(fault::MISLABELLED) }
}
