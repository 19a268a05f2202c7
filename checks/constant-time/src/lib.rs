//! A tuned curve as both checks reach it: through requests, like the bindings.

use curvecraft_core::curves::named::{self, Named};
use curvecraft_core::scheme::ecdsa::EcdsaOperation;
use curvecraft_core::scheme::ed25519::Ed25519Operation;
use curvecraft_core::scheme::group::GroupOperation;
use curvecraft_core::scheme::keypair::KeypairOperation;
use curvecraft_core::scheme::schnorr::SchnorrOperation;
use curvecraft_core::scheme::setup::SetupOperation;
use curvecraft_core::scheme::sm2::Sm2Operation;
use curvecraft_core::scheme::sm2_encryption::Sm2EncryptionOperation;
use curvecraft_core::scheme::x25519::X25519Operation;
use curvecraft_core::scheme::{ecdh::EcdhOperation, hash::Hash};
use curvecraft_core::wire::{Request, results};

/// A secret key, and a message that is as long as a digest.
pub type Input<'a> = [&'a [u8]; 2];

/// How to sign.
#[derive(Clone, Copy)]
pub struct Signing<'a> {
    /// The hash.
    pub hash: Hash,
    /// Whether the messages are digests.
    pub prehashed: bool,
    /// Additional data for the nonces.
    pub entropy: &'a [u8],
}

/// An opened curve.
pub struct Subject {
    /// Its export name.
    pub name: String,
    /// Its row of the table.
    pub curve: &'static Named,
    /// The public key of the other side.
    peer: Vec<u8>,
}

impl Subject {
    /// Opens what has this export name. `seed` has 32 bytes, for randomised coordinates.
    pub fn open(name: &str, seed: &[u8]) -> Self {
        let curve = match name {
            "ed25519" | "x25519" => &named::CURVE25519,
            "schnorr" => &named::SECP256K1,
            _ => named::ALL.into_iter().find(|curve| curve.name == name).expect("an export name"),
        };
        let mut subject = Self { name: name.into(), curve, peer: Vec::new() };
        subject.ask(&Request::new(SetupOperation::Seed, &[]).fields(&[seed]));
        let secret = [&[0], &vec![7; subject.secret_length() - 1][..]].concat();
        let plain = Signing { hash: Hash::Sha256, prehashed: false, entropy: &[] };
        subject.peer =
            subject.ask(&subject.request("getPublicKey", &[[&secret, &[]]], plain)).remove(0);
        subject
    }

    /// The length of a secret key.
    pub fn secret_length(&self) -> usize {
        self.curve.params.n.bits_vartime().div_ceil(8)
    }

    /// The result for each item, all of which must succeed.
    pub fn ask(&self, request: &Request) -> Vec<Vec<u8>> {
        results(&request.send(self.curve.number)).into_iter().map(Result::unwrap).collect()
    }

    /// The names of the kernels that it runs on, with spaces between.
    pub fn kernels(&self) -> String {
        let names = self.ask(&Request::new(SetupOperation::Kernels, &[]));
        String::from_utf8_lossy(&names[0]).trim_end().to_owned()
    }

    /// The API's name for each call that takes a secret.
    pub fn calls(&self) -> Vec<&'static str> {
        let keys = ["isValidSecretKey", "getPublicKey", "sign", "signEach", "ecdh", "ecdhEach"];
        let scalars = ["scalars.add", "scalars.subtract", "scalars.multiply", "scalars.invert"];
        let group = ["multiplyBase", "multiply", "sum", "scalars.reduce"];
        match self.name.as_str() {
            "ed25519" | "schnorr" => vec!["getPublicKey", "sign", "signEach"],
            "x25519" => vec!["getPublicKey", "ecdh", "ecdhEach"],
            "sm2" => [&keys[..], &group, &scalars, &["encrypt", "decrypt"]].concat(),
            _ => [&keys[..], &group, &scalars].concat(),
        }
    }

    /// The request of such a call. One that takes a single input takes the first.
    pub fn request(&self, call: &str, inputs: &[Input], signing: Signing) -> Request {
        let ([secret, _], peer) = (inputs[0], &self.peer[..]);
        let inputs =
            &inputs[..if call.ends_with("Each") || call == "sum" { inputs.len() } else { 1 }];
        let with_peer: Vec<_> = inputs.iter().flat_map(|[secret, _]| [peer, secret]).collect();
        let in_group = |operation, fields: &[&[u8]]| Request::new(operation, &[1]).fields(fields);
        match call.trim_end_matches("Each") {
            "getPublicKey" if self.name == "ed25519" => {
                Request::new(Ed25519Operation::PublicKey, &[]).fields(&[secret])
            }
            "getPublicKey" if self.name == "x25519" => {
                Request::new(X25519Operation::PublicKey, &[]).fields(&[secret])
            }
            "getPublicKey" if self.name == "schnorr" => {
                Request::new(SchnorrOperation::PublicKey, &[]).fields(&[secret])
            }
            "ecdh" if self.name == "x25519" => {
                Request::new(X25519Operation::Agree, &[]).fields(&with_peer)
            }
            "encrypt" => Self::encryption(peer, secret, secret),
            "decrypt" => {
                // Its public key in full, and a ciphertext for that.
                let key =
                    self.ask(&Request::new(KeypairOperation::PublicKey, &[0]).fields(&[secret]));
                let sealed = self.ask(&Self::encryption(&key[0], b"a message", &[7; 32])).remove(0);
                Request::new(Sm2EncryptionOperation::Decrypt, &[0]).fields(&[secret, &sealed])
            }
            "isValidSecretKey" => {
                Request::new(KeypairOperation::CheckSecret, &[0]).fields(&[secret])
            }
            "getPublicKey" => Request::new(KeypairOperation::PublicKey, &[1]).fields(&[secret]),
            "sign" => self.signer(signing).fields(inputs.as_flattened()),
            "ecdh" => {
                Request::new(EcdhOperation::Agree, &[u8::from(inputs.len() > 1)]).fields(&with_peer)
            }
            "multiplyBase" => in_group(GroupOperation::MultiplyBase, &[secret]),
            "multiply" | "sum" => in_group(GroupOperation::Sum, &with_peer),
            "scalars.add" => in_group(GroupOperation::ScalarAdd, &[secret, secret]),
            "scalars.subtract" => in_group(GroupOperation::ScalarSubtract, &[secret, secret]),
            "scalars.multiply" => in_group(GroupOperation::ScalarMultiply, &[secret, secret]),
            "scalars.invert" => in_group(GroupOperation::ScalarInvert, &[secret]),
            "scalars.reduce" => in_group(GroupOperation::ScalarReduce, &[&secret.repeat(2)]),
            _ => panic!("there is no call {call}"),
        }
    }

    fn encryption(key: &[u8], message: &[u8], nonce: &[u8]) -> Request {
        Request::new(Sm2EncryptionOperation::Encrypt, &[0]).fields(&[key, message, nonce])
    }

    /// A request to sign, up to its items. With entropy it also takes the other options' paths.
    fn signer(&self, Signing { hash, prehashed, entropy }: Signing) -> Request {
        let (common, hedges) = ([hash as u8, prehashed.into(), 0], u8::from(!entropy.is_empty()));
        let head = match self.name.as_str() {
            "ed25519" => return Request::new(Ed25519Operation::Sign, &[]),
            "schnorr" => Request::new(SchnorrOperation::Sign, &[]),
            "sm2" => Request::new(Sm2Operation::Sign, &common).fields(&[b"id"]),
            _ => Request::new(EcdsaOperation::Sign, &common).bytes(&[hedges]),
        };
        head.bytes(&[hedges]).fields(&[entropy])
    }
}
