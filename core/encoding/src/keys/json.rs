//! Finds the keys in the JSON that a text holds, with anything before, between or after it.

use super::entry::Entry;
use super::fault::{self, Result};
use super::text::{contains, unescape};
use super::{jwk, multikey};
use alloc::{string::String, vec::Vec};
use serde_json::{Deserializer, Value};

/// How often a key may have been escaped on its way.
const MOST_ESCAPES: usize = 3;

/// Text with one of these is a JWK, a set of them or a Multikey.
const MEMBERS: [&[u8]; 4] = [br#""kty""#, br#""crv""#, br#""keys""#, br#"KeyMultibase""#];

/// Adds the keys in the JSON of `text`, and returns the rest of the text without its escapes.
pub fn read(text: &str, found: &mut Vec<Entry>) -> Result<String> {
    let mut rest = String::from(text);
    for _ in 0..MOST_ESCAPES {
        rest = unescape(&take_values(&rest, &['{', '"'], found));
    }
    let json = &rest[rest.find('{').unwrap_or(rest.len())..];
    if MEMBERS.iter().any(|name| contains(json.as_bytes(), name)) {
        serde_json::from_str::<Value>(json).map_err(|cause| fault::json(&cause))?;
    }
    Ok(rest)
}

/// Reads the objects and strings that open with one of `marks`, and returns the text that is left.
fn take_values(mut text: &str, mut marks: &[char], found: &mut Vec<Entry>) -> String {
    let mut rest = String::new();
    while let Some(start) = text.find(marks) {
        rest += &text[..start];
        text = &text[start..];
        let mut values = Deserializer::from_str(text).into_iter();
        let (value, end) = (values.next(), values.byte_offset());
        match value {
            // With no escape in it, the quotation mark may as well be a shell's.
            Some(Ok(Value::String(inner))) if inner.len() + 2 == end => {
                rest += "\"";
                text = &text[1..];
            }
            Some(Ok(Value::String(inner))) => {
                rest.extend(["\"", &take_values(&inner, &['{'], found), "\""]);
                text = &text[end..];
            }
            Some(Ok(object)) => {
                take_object(&object, found, &mut rest);
                text = &text[end..];
            }
            _ if text.starts_with('"') => marks = &['{'],
            _ => break,
        }
    }
    rest + text
}

fn take_object(object: &Value, found: &mut Vec<Entry>, rest: &mut String) {
    let is_jwk = |value: &Value| value.get("kty").or(value.get("crv")).is_some();
    if is_jwk(object) {
        found.push(Entry::of("JWK", jwk::key(object)));
    } else if let Value::Array(keys) = &object["keys"] {
        for key in keys.iter().map(jwk::key) {
            let is_damaged = key.as_ref().is_err_and(|fault| !fault.is_foreign());
            found.push(Entry::of("JWK", key));
            if is_damaged {
                return;
            }
        }
        found.push(Entry::bystander(fault::EMPTY_SET));
    } else if is_jwk(&object["key"]) {
        // Azure's key bundle.
        found.push(Entry::of("JWK", jwk::key(&object["key"])));
    } else if let Some(key) = multikey::document(object) {
        found.push(Entry::of("Multikey", key));
    } else {
        take_pem(object, rest);
    }
}

/// Appends the strings that hold PEM, as in the file of a service account.
fn take_pem(value: &Value, rest: &mut String) {
    match value {
        Value::String(text) if contains(text.as_bytes(), b"-----") => {
            rest.extend(["\n", text, "\n"])
        }
        Value::Array(values) => values.iter().for_each(|value| take_pem(value, rest)),
        Value::Object(members) => members.values().for_each(|value| take_pem(value, rest)),
        _ => {}
    }
}
