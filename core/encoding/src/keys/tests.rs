//! Syntax alone, on made-up keys. The JavaScript suite compares real ones with OpenSSL.

use super::*;
use crate::curves::named;
use crate::field::{Uint, testing::Seeded};
use crate::protocol::{FileFormat, KeyToWrite, Numbered, Request, Structure};

const SECRET: [u8; 32] = [0xfb; 32];
const POINT: [u8; 65] = [4; 65];

fn key_to_write(format: FileFormat, structure: Structure) -> KeyToWrite<'static> {
    KeyToWrite {
        curve: "p256",
        secret_key: &SECRET,
        public_key: &POINT,
        format,
        structure,
        is_explicit: false,
        oid: None,
        crv: None,
        password: None,
        random: &[],
    }
}

fn written(structure: Structure, as_pem: bool) -> Vec<u8> {
    let format = if as_pem { FileFormat::Pem } else { FileFormat::Der };
    write::file(&key_to_write(format, structure)).unwrap()
}

fn to_read(contents: &[u8]) -> FileToRead<'_> {
    FileToRead { contents, password: None, max_memory: 0, curves: vec![] }
}

fn key_of(file: &[u8]) -> Result<Key> {
    read_one(&to_read(file))
}

fn tlv(tag: u8, fields: &[&[u8]]) -> Vec<u8> {
    let contents = fields.concat();
    let length = u8::try_from(contents.len()).unwrap();
    let long_form: &[u8] = if length < 0x80 { &[] } else { &[0x81] };
    [&[tag], long_form, &[length], &contents].concat()
}

fn bytes(value: &Uint, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    value.write_be_bytes(&mut bytes);
    bytes
}

/// The contents of K-233's `SpecifiedECDomain`, with the generator in the form of `prefix`.
fn k233_domain(prefix: u8) -> Vec<u8> {
    let params = named::K233.params;
    let id = asn1::id;
    let basis = [&[2, 2, 0, 233][..], &id(oid::TRINOMIAL_BASIS), &[2, 1, 74]];
    let y = bytes(&params.generator.y, if prefix < 4 { 0 } else { 30 });
    [
        vec![2, 1, 1],
        tlv(0x30, &[&id(oid::BINARY_FIELD), &tlv(0x30, &basis)]),
        tlv(0x30, &[&[4, 1, 0], &[4, 1, 1]]),
        tlv(4, &[&[prefix], &bytes(&params.generator.x, 30), &y]),
        tlv(2, &[&bytes(&params.n, 30)]),
        vec![2, 1, 4],
    ]
    .concat()
}

#[test]
fn reads_what_it_writes() {
    for &structure in Structure::ALL {
        let secret = (structure != Structure::Spki).then_some(&SECRET[..]);
        for format in [FileFormat::Pem, FileFormat::Der, FileFormat::Jwk] {
            let file = write::file(&key_to_write(format, structure)).unwrap();
            let key = Key { format: Default::default(), ..key_of(&file).unwrap() };
            assert_eq!(key, Key::new(Some("p256"), secret, Some(&POINT)));
        }
    }
}

#[test]
fn a_type_is_found_by_each_of_its_names() {
    let names = core::cell::RefCell::new(Vec::new());
    KeyType::find(|row| {
        let jwk = row.jwk.iter().chain(row.oids);
        names.borrow_mut().extend(jwk.map(|&name| (name, row.name)));
        false
    });
    assert!(names.borrow().len() > named::ALL.len());
    for &(name, expected) in names.borrow().iter() {
        assert_eq!(KeyType::named(name).unwrap().name, expected);
    }
}

#[test]
fn refuses_a_file_cut_off_anywhere() {
    for &structure in Structure::ALL {
        for as_pem in [false, true] {
            let whole = written(structure, as_pem);
            let whole = whole.trim_ascii_end();
            for length in 0..whole.len() {
                let fault = key_of(&whole[..length]).unwrap_err();
                assert_eq!(fault.code, ErrorCode::InvalidKeyFile, "{length}");
                assert!(length < 12 || fault == fault::CUT_OFF, "{length}: {fault:?}");
            }
        }
    }
}

#[test]
fn a_whole_block_does_not_excuse_half_of_another() {
    let (public, secret) = (written(Structure::Spki, true), written(Structure::Sec1, true));
    for length in "-----B".len()..secret.len() - 1 {
        let file = [&public, &secret[..length]].concat();
        assert_eq!(key_of(&file), Err(fault::CUT_OFF), "{length}");
    }
    assert_eq!(key_of(&[&secret[40..], &public].concat()), Err(fault::CUT_OFF));
    assert_eq!(key_of(&[&secret[..80], &public].concat()), Err(fault::CUT_OFF));
}

#[test]
fn a_generator_has_three_forms() {
    for prefix in 0..=u8::MAX {
        let expected = match prefix {
            2 | 4 | 6 => Ok("k233"),
            _ => Err(fault::UNKNOWN_PARAMETERS),
        };
        assert_eq!(explicit::identify(&k233_domain(prefix)), expected, "{prefix}");
    }
}

#[test]
fn every_bit_of_explicit_parameters_counts() {
    for prefix in [2, 4, 6] {
        let domain = k233_domain(prefix);
        for bit in 0..8 * domain.len() {
            let mut changed = domain.clone();
            changed[bit / 8] ^= 1 << (bit % 8);
            let is_other_form = prefix > 2 && changed == k233_domain(prefix ^ 2);
            assert_eq!(explicit::identify(&changed).is_ok(), is_other_form, "{bit}");
        }
    }
}

#[test]
fn base64_has_either_alphabet_and_nothing_else() {
    for text in ["+/+/+w==", "+/+/+w", "-_-_-w"] {
        assert_eq!(text::decode_base64(text.as_bytes()).unwrap(), [0xfb, 0xff, 0xbf, 0xfb]);
    }
    for text in ["A", "AA=A", "AA A", "AA*A", "AB"] {
        assert_eq!(text::decode_base64(text.as_bytes()), None, "{text}");
    }
}

#[test]
fn the_limit_is_one_mebibyte() {
    let mut file = written(Structure::Spki, true);
    file.resize(LIMIT, b' ');
    assert!(key_of(&file).is_ok());
    file.push(b' ');
    assert_eq!(key_of(&file), Err(fault::TOO_LONG));
}

#[test]
fn any_request_gets_an_answer() {
    let mut samples = vec![tlv(0x30, &[&k233_domain(4)]), br#"{"kty":"EC"}\n"#.to_vec()];
    for &structure in Structure::ALL {
        samples.extend([written(structure, false), written(structure, true)]);
    }
    for format in [FileFormat::Jwk, FileFormat::Cose, FileFormat::Openssh] {
        samples.push(write::file(&key_to_write(format, Structure::Spki)).unwrap());
    }
    let mut random = Seeded(7);
    let mut below = |bound: usize| (random.word() % bound as u64) as usize;
    let mut statuses = [0; 2];
    for _ in 0..20_000 {
        let mut file = samples[below(samples.len())].clone();
        for _ in 0..=below(3) {
            let at = below(file.len());
            match below(4) {
                0 => file[at] = below(256) as u8,
                1 => file[at] ^= 1 << below(8),
                2 => file.truncate(at + 1),
                _ => file.extend_from_within(at..),
            }
        }
        let request = Request::new(KeysOperation::Read { file: to_read(&file) });
        statuses[usize::from(serve(&request.0)[0] == Outcome::Done as u8)] += 1;
    }
    assert!(statuses.iter().all(|&count| count > 500), "{statuses:?}");
    assert_eq!(serve(&[])[0], Outcome::Failed as u8);
}
