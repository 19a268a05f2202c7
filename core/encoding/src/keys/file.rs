//! Finds the structures in a file, whatever wraps them, and picks those that speak of its key.

use super::asn1::{Value, split_value};
use super::fault::{Fault, Result};
use super::read::{self, Item, Role};
use super::text::{self, contains, decode_base64, decode_hex, is_any};
use super::{Part, PartKind, cose, password::Password, pem, ssh};
use alloc::vec::Vec;
use der::ErrorKind;

/// Formats without PEM's markers, by what their text contains.
const OTHER_FORMATS: [(&[u8], Fault); 2] =
    [(b"PuTTY-User-Key-File", Fault::PUTTY), (b"BEGIN SSH2", Fault::SSH2_PUBLIC)];

/// No chain is longer. The certificates of any more issuers count as further keys.
const MOST_ISSUERS: usize = 256;

const OPENSSH_LABEL: &[u8] = b"OPENSSHPRIVATEKEY";

/// How the text of a JWK is known. The last is from a JWK within a JSON string.
const JWK_MEMBERS: [&[u8]; 3] = [br#""kty""#, br#""crv""#, br#"\"kty\""#];

/// All that `file` says about its key.
pub fn read(file: &[u8], password: &Password) -> Result<Vec<Part>> {
    if file.iter().all(|&byte| is_any(byte, b" \t\r\n")) {
        return Err(Fault::Empty);
    }
    let items = items(file, password, true)?;
    let issuers = issuers(&items);
    let (mut parts, mut foreign, mut bystander) = (Vec::new(), None, None);
    for item in &items {
        match (&item.role, &item.parts) {
            (Role::Certificate { subject, .. }, _) if issuers.contains(&&subject[..]) => {}
            (_, Ok(more)) => parts.extend_from_slice(more),
            (Role::Bystander, Err(fault)) => bystander = Some(*fault),
            (_, Err(fault @ (Fault::Algorithm(_) | Fault::UnknownAlgorithm(_)))) => {
                foreign = Some(*fault);
            }
            (_, Err(fault)) => return Err(*fault),
        }
    }
    let has_key = parts.iter().any(|(kind, _)| *kind != PartKind::Curve);
    match (has_key, foreign) {
        (true, None) => Ok(parts),
        (true, Some(_)) => Err(Fault::MixedKeys),
        (false, Some(fault)) => Err(fault),
        (false, None) if parts.is_empty() => Err(bystander.unwrap_or(Fault::NoKey)),
        (false, None) => Err(Fault::OnlyParameters),
    }
}

/// The names of those who issued someone else's certificate in the file. Their own certificates
/// are the rest of a chain, whose key is that of its leaf.
fn issuers(items: &[Item]) -> Vec<&[u8]> {
    let mut issuers = Vec::new();
    for item in items {
        if let Role::Certificate { issuer, subject } = &item.role
            && issuer != subject
            && issuers.len() < MOST_ISSUERS
            && !issuers.contains(&&issuer[..])
        {
            issuers.push(&issuer[..]);
        }
    }
    issuers
}

/// The structures in `file`. If `may_be_encoded`, it may be any other kind of file in base64 or hexadecimal.
fn items(file: &[u8], password: &Password, may_be_encoded: bool) -> Result<Vec<Item>> {
    if is_der(file) {
        return der_items(file, password);
    }
    if cose::is_cose(file) {
        return cose::items(file);
    }
    if ssh::is_public_key(file) {
        return Ok(Vec::from([ssh::public_item(file)?]));
    }
    let text = text::normalise(file);
    let squeezed = pem::squeeze(&text);
    let mut found = Vec::from_iter(json_item(&text)?);
    for block in pem::blocks(&squeezed)? {
        found.push(pem_item(&block, password)?);
    }
    let mut other_formats = OTHER_FORMATS.iter().filter(|_| found.is_empty());
    if let Some((_, fault)) = other_formats.find(|(marker, _)| contains(&text, marker)) {
        return Err(*fault);
    }
    // Beside a PEM block, such a line is some of the text around it.
    if found.is_empty() || contains(&squeezed, OPENSSH_LABEL) {
        found.extend(ssh::public_items(&text)?);
    }
    if !found.is_empty() {
        return Ok(found);
    }
    if !may_be_encoded {
        return Err(Fault::NoKey);
    }
    match decode_hex(&text).or_else(|| decode_hex(&squeezed)).or_else(|| decode_base64(&squeezed)) {
        Some(inner) => items(&inner, password, false),
        None if starts_as_der(&squeezed) => Err(Fault::Base64),
        None => Err(Fault::NoKey),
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
fn der_items(mut der: &[u8], password: &Password) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    // An editor may have added a line break, or a fixed-size buffer its zeros.
    while !der.iter().all(|&byte| is_any(byte, b"\0\r\n ")) {
        let (value, rest) = outermost(der)?;
        items.push(read::item(value, password)?);
        der = rest;
    }
    Ok(items)
}

fn outermost(der: &[u8]) -> Result<(Value<'_>, &[u8])> {
    split_value(der).map_err(|error| match error.kind() {
        ErrorKind::Incomplete { .. } => Fault::CutOff,
        _ => Fault::Malformed,
    })
}

/// The text from the first brace to the last, if it has a member of a JWK.
fn json_item(text: &[u8]) -> Result<Option<Item>> {
    let start = text.iter().position(|&c| is_any(c, b"{"));
    let json = &text[start.unwrap_or(text.len())..];
    if !JWK_MEMBERS.iter().any(|member| contains(json, member)) {
        return Ok(None);
    }
    let end = json.iter().rposition(|&c| is_any(c, b"{}"));
    let end = end.filter(|&end| json[end] == b'}');
    let json = &json[..=end.ok_or(Fault::CutOff)?];
    Ok(Some(Item { role: Role::Secret, parts: Ok(Vec::from([(PartKind::Json, json.to_vec())])) }))
}

/// The structure in a block. Its label need only have the role right, as PKCS#8 is often found
/// under `EC PRIVATE KEY`, and the reverse.
fn pem_item(block: &pem::Block, password: &Password) -> Result<Item> {
    let bystander = |fault| Ok(Item::bystander(fault));
    let label = block.label;
    let is_expected: fn(&Role) -> bool = match label {
        _ if contains(block.body, pem::ENCRYPTED) => return password.open_traditional(block.body),
        OPENSSH_LABEL => return ssh::secret_item(&decode_base64(block.body).ok_or(Fault::Base64)?),
        b"PKCS7" => return bystander(Fault::PKCS7),
        b"ECPARAMETERS" | b"SM2PARAMETERS" => |role| *role == Role::Parameters,
        _ if label.ends_with(b"REQUEST") => return bystander(Fault::REQUEST),
        _ if label.ends_with(b"PRIVATEKEY") => |role| *role == Role::Secret,
        _ if label.ends_with(b"PUBLICKEY") => |role| *role == Role::Public,
        _ if label.ends_with(b"CERTIFICATE") => |role| matches!(role, Role::Certificate { .. }),
        _ => return bystander(Fault::OtherLabel),
    };
    let der = decode_base64(block.body).ok_or(Fault::Base64)?;
    let (value, rest) = outermost(&der)?;
    // OpenSSL appends its trust settings under this one label.
    if !rest.is_empty() && label != b"TRUSTEDCERTIFICATE" {
        return Err(Fault::Malformed);
    }
    let item = read::item(value, password)?;
    if !is_expected(&item.role) {
        return Err(Fault::Mislabelled);
    }
    Ok(item)
}
