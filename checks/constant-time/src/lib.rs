//! A tuned curve as both checks reach it: through requests, like the bindings.

mod group;

use curvecraft_core::curves::named::{self, Named};
use curvecraft_core::protocol::{self, *};
use curvecraft_core::wire;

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
    /// Where the request stands in a message of several pieces.
    pub position: Position<'a>,
}

impl Signing<'_> {
    /// Whole messages, SHA-256 and no entropy.
    pub const PLAIN: Self =
        Self { hash: Hash::Sha256, prehashed: false, entropy: &[], position: Position::WHOLE };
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
            "ed448" | "x448" => &named::CURVE448,
            "ristretto255" => &named::RISTRETTO255,
            "schnorr" => &named::SECP256K1,
            _ => named::ALL.into_iter().find(|curve| curve.name == name).expect("an export name"),
        };
        let mut subject = Self { name: name.into(), curve, peer: Vec::new() };
        subject.ask(&Request::new(SetupOperation::Seed { seed }));
        let secret = [&[0], &vec![7; subject.secret_length() - 1][..]].concat();
        subject.peer = subject
            .ask(&subject.request("getPublicKey", &[[&secret, &[]]], Signing::PLAIN))
            .remove(0);
        subject
    }

    /// The length of a secret key.
    pub fn secret_length(&self) -> usize {
        self.curve.params.n.bits_vartime().div_ceil(8) + usize::from(self.name == "ed448")
    }

    /// The result for each item, all of which must succeed.
    pub fn ask(&self, request: &Request) -> Vec<Vec<u8>> {
        results(&wire::serve(&request.for_curve(self.curve.number), &[]).answer)
            .into_iter()
            .map(Result::unwrap)
            .collect()
    }

    /// The names of the kernels that it runs on, with spaces between.
    pub fn kernels(&self) -> String {
        let names = self.ask(&Request::new(SetupOperation::Kernels {}));
        Reader::new(&names[0]).read::<Vec<&str>>().expect("names").join(" ")
    }

    /// The API's name for each call that takes a secret.
    pub fn calls(&self) -> Vec<&'static str> {
        let keys =
            ["isValidSecretKey", "getPublicKey", "sign", "signer", "signEach", "ecdh", "ecdhEach"];
        let signing = ["getPublicKey", "sign", "signer", "signEach"];
        let own: &[_] = match self.name.as_str() {
            "ed25519" => &[&signing[..], &["sign.ph", "toX25519SecretKey"]].concat(),
            "ed448" => &[&signing[..], &["sign.ph"]].concat(),
            "schnorr" => &signing,
            "x25519" | "x448" => &["getPublicKey", "ecdh", "ecdhEach"],
            "ristretto255" => &[],
            "sm2" => &[&keys[..], &["encrypt", "decrypt", "keyExchange"]].concat(),
            _ => &keys,
        };
        [own, &self.group_calls()].concat()
    }

    /// The request of such a call. One that takes a single input takes the first.
    pub fn request(&self, call: &str, inputs: &[Input], signing: Signing) -> Request {
        if self.group_calls().contains(&call) {
            return self.group_request(call, inputs);
        }
        let ([secret_key, _], peer, compressed) = (inputs[0], &self.peer[..], true);
        let inputs = &inputs[..if call.ends_with("Each") { inputs.len() } else { 1 }];
        let with_peer: Vec<_> = inputs.iter().flat_map(|[secret, _]| [peer, secret]).collect();
        let sign = |public_half: &[u8]| {
            let items = inputs.iter().map(|&[secret_key, message]| SignItem {
                secret_key,
                public_half,
                message,
            });
            items.fold(self.signer(signing), Request::item)
        };
        match (call.trim_end_matches("Each"), self.name.as_str()) {
            ("getPublicKey", "ed25519" | "ed448") => {
                Request::new(EddsaOperation::PublicKey { secret_key })
            }
            ("getPublicKey", "ristretto255") => self.group_request("multiplyBase", inputs),
            ("getPublicKey", "x25519" | "x448") => {
                Request::new(XdhOperation::PublicKey { secret_key })
            }
            ("getPublicKey", "schnorr") => Request::new(SchnorrOperation::PublicKey { secret_key }),
            ("getPublicKey", _) => {
                Request::new(KeypairOperation::PublicKey { compressed, secret_key })
            }
            ("isValidSecretKey", _) => Request::new(KeypairOperation::CheckSecret { secret_key }),
            ("sign", _) => sign(&[]),
            ("sign.ph", _) => {
                let flavour = Flavour { variant: Variant::Ph, context: b"context" };
                Request::new(EddsaOperation::Sign { flavour }).fields(&[
                    secret_key,
                    &[],
                    inputs[0][1],
                ])
            }
            // Any key serves for the public half, as it is only hashed.
            ("signer", "schnorr") => sign(&[&[3], peer].concat()),
            ("signer", _) => sign(peer),
            ("ecdh", "x25519" | "x448") => Request::new(XdhOperation::Agree {}).fields(&with_peer),
            ("ecdh", _) => {
                Request::new(EcdhOperation::Agree { cofactor: inputs.len() > 1 }).fields(&with_peer)
            }
            ("encrypt", _) => Self::encryption(peer, secret_key, secret_key),
            ("decrypt", _) => {
                // Its public key, and a ciphertext for that.
                let key =
                    self.ask(&Request::new(KeypairOperation::PublicKey { compressed, secret_key }));
                let ciphertext = &self.ask(&Self::encryption(&key[0], b"a message", &[7; 32]))[0];
                Request::new(Sm2EncryptionOperation::Decrypt {
                    layout: Layout::C1c3c2,
                    secret_key,
                    ciphertext,
                })
            }
            ("keyExchange", _) => Request::new(Sm2ExchangeOperation::Exchange {
                role: Role::Initiator,
                length: 48,
                own: Party { id: b"own", key: secret_key, ephemeral_key: secret_key },
                peer: Party { id: b"peer", key: peer, ephemeral_key: peer },
            }),
            ("toX25519SecretKey", _) => Request::new(EddsaOperation::ToXdhSecret { secret_key }),
            _ => panic!("there is no call {call}"),
        }
    }

    fn encryption(public_key: &[u8], message: &[u8], candidates: &[u8]) -> Request {
        Request::new(Sm2EncryptionOperation::Encrypt {
            layout: Layout::C1c3c2,
            public_key,
            message,
            candidates,
        })
    }

    /// A request to sign, up to its items. With entropy it also takes the other options' paths.
    fn signer(&self, Signing { hash, prehashed, entropy, position }: Signing) -> Request {
        let input = if prehashed { protocol::Input::Digest } else { protocol::Input::Message };
        let (convention, low_s) =
            (Convention { hash, input, format: Format::Compact }, !entropy.is_empty());
        let source = if entropy.is_empty() { NonceSource::Derived } else { NonceSource::Hedged };
        let nonce = Nonce { source, bytes: entropy };
        let flavour = Flavour { variant: Variant::Pure, context: &[] };
        match self.name.as_str() {
            "ed25519" | "ed448" => Request::at(position, EddsaOperation::Sign { flavour }),
            "schnorr" => Request::at(position, SchnorrOperation::Sign { nonce }),
            "sm2" => Request::at(position, Sm2Operation::Sign { convention, id: b"id", nonce }),
            _ => Request::at(position, EcdsaOperation::Sign { convention, low_s, nonce }),
        }
    }
}
