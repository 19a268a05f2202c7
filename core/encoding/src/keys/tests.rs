//! Syntax alone, on made-up keys. The JavaScript suite compares real ones with OpenSSL.

use super::*;
use crate::curves::named;
use crate::field::Uint;
use crate::{testing::Seeded, wire::Request};

const P256_OID: &str = "1.2.840.10045.3.1.7";
const SECRET: [u8; 32] = [0xfb; 32];
const POINT: [u8; 65] = [4; 65];

fn request(operation: KeyFileOperation, fields: &[&[u8]]) -> Vec<u8> {
    Request(vec![operation as u8]).fields(fields).0
}

fn written_as(format: FileFormat, structure: Structure) -> Vec<u8> {
    let settings = [format as u8, structure as u8, 0];
    let fields = [&settings[..], P256_OID.as_bytes(), &SECRET, &POINT];
    answer(&request(KeyFileOperation::Write, &fields)).unwrap().remove(0)
}

fn written(structure: Structure, as_pem: bool) -> Vec<u8> {
    written_as(if as_pem { FileFormat::Pem } else { FileFormat::Der }, structure)
}

fn parts_of(file: &[u8]) -> Result<Vec<Part>> {
    file::read(file, &Password::default())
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
    let id = |oid: oid::Oid| tlv(6, &[&oid.contents()]);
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
    let curve = (PartKind::Curve, P256_OID.as_bytes().to_vec());
    let secret = (PartKind::Secret, SECRET.to_vec());
    let part = (PartKind::PublicPart, POINT.to_vec());
    for as_pem in [false, true] {
        let read = |structure| parts_of(&written(structure, as_pem)).unwrap();
        let (curve, secret, part) = (curve.clone(), secret.clone(), part.clone());
        let public = (PartKind::Public, POINT.to_vec());
        assert_eq!(read(Structure::Spki), [curve.clone(), public]);
        assert_eq!(read(Structure::Sec1), [secret.clone(), curve.clone(), part.clone()]);
        assert_eq!(read(Structure::Pkcs8), [curve, secret, part]);
    }
}

#[test]
fn refuses_a_file_cut_off_anywhere() {
    for &structure in Structure::ALL {
        for as_pem in [false, true] {
            let whole = written(structure, as_pem);
            let whole = whole.trim_ascii_end();
            for length in 0..whole.len() {
                let fault = parts_of(&whole[..length]).unwrap_err();
                assert_eq!(fault.code(), "INVALID_KEY_FILE", "{length}");
                assert!(length < 12 || fault == Fault::CutOff, "{length}: {fault}");
            }
        }
    }
}

#[test]
fn a_whole_block_does_not_excuse_half_of_another() {
    let (public, secret) = (written(Structure::Spki, true), written(Structure::Sec1, true));
    for length in "-----B".len()..secret.len() - 1 {
        let file = [&public, &secret[..length]].concat();
        assert_eq!(parts_of(&file), Err(Fault::CutOff), "{length}");
    }
    assert_eq!(parts_of(&[&secret[40..], &public].concat()), Err(Fault::CutOff));
    assert_eq!(parts_of(&[&secret[..80], &public].concat()), Err(Fault::CutOff));
}

#[test]
fn a_generator_has_three_forms() {
    for prefix in 0..=u8::MAX {
        let expected = match prefix {
            2 | 4 | 6 => Ok("k233"),
            _ => Err(Fault::UnknownParameters),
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
    assert!(answer(&request(KeyFileOperation::Read, &[&file])).is_ok());
    file.push(b' ');
    assert_eq!(answer(&request(KeyFileOperation::Read, &[&file])), Err(Fault::TooLong));
}

#[test]
fn any_request_gets_an_answer() {
    let mut samples = vec![tlv(0x30, &[&k233_domain(4)]), br#"{"kty":"EC"}\n"#.to_vec()];
    for &structure in Structure::ALL {
        samples.extend([written(structure, false), written(structure, true)]);
    }
    samples
        .extend([FileFormat::Cose, FileFormat::Openssh].map(|to| written_as(to, Structure::Spki)));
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
        statuses[usize::from(serve(&request(KeyFileOperation::Read, &[&file]))[0])] += 1;
    }
    assert!(statuses.iter().all(|&count| count > 1000), "{statuses:?}");
    assert_eq!(answer(&[]), Err(Fault::BadRequest));
    assert_eq!(
        answer(&[KeyFileOperation::Write as u8, 0, 0, 255, 255, 255, 255]),
        Err(Fault::BadRequest)
    );
}
