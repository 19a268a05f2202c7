//! The operations of the schemes. One that names an item after `each` takes a batch.

use crate::declare::protocol;
use crate::{Bytes, Hash, Short, Text};
use alloc::vec::Vec;

protocol! {
    /// What stands for a message.
    choice Input { Message, Digest, AnyDigest }

    /// An encoding of the signatures of ECDSA and SM2.
    choice Format {
        /// r, then s, each as long as n.
        Compact,
        /// A SEQUENCE of the INTEGERs r and s, in its one minimal encoding.
        Der,
        /// The recovery id, then the compact form.
        Recovered,
        /// DER with redundant zeros, no sign bytes or any form of length. It is only converted.
        Ber,
    }

    /// How ECDSA and SM2 take a message, and write its signature.
    #[derive(Copy)]
    record Convention {
        /// The hash of messages, and of the nonces' HMAC.
        hash: Hash,
        input: Input,
        format: Format,
    }

    /// What a [`Nonce`]'s bytes are.
    choice NonceSource {
        /// Additional data for the scheme's deterministic nonce, which may be empty.
        Derived,
        /// 16 bytes that no other call has. Each item joins them with its index and its curve.
        Hedged,
        /// The nonce itself.
        Chosen,
    }

    /// Where the nonces of a request come from.
    #[derive(Copy)]
    record Nonce<'a> { source: NonceSource, bytes: Bytes<'a> }

    /// Which of EdDSA's signatures pass. All want s below the order.
    choice Rules {
        /// libsodium's: the equation without the cofactor, and no key or R that is non-canonical or
        /// of small order.
        Strict,
        /// The equation times the cofactor, on any points that decode.
        Zip215,
        /// The same equation, with canonical encodings alone and no key of small order.
        Cofactored,
    }

    /// What EdDSA signs.
    choice Variant {
        /// The message.
        Pure,
        /// Its digest.
        Ph,
        /// The same, where the digest is given.
        Prehashed,
    }

    /// What an EdDSA signature is bound to, beside its message. A context has at most 255 bytes.
    #[derive(Copy)]
    record Flavour<'a> { variant: Variant, context: Bytes<'a> }

    /// A side of SM2's key exchange.
    choice Role { Initiator, Responder }

    /// The ID of such a side, and its two keys.
    record Party<'a> { id: Bytes<'a>, key: Short<'a>, ephemeral_key: Short<'a> }
    /// The key that it agrees on, the tag that it sends and the tag that it expects.
    record Exchanged<'a> { key: Bytes<'a>, confirmation: Bytes<'a>, peer_confirmation: Bytes<'a> }

    /// The order of the parts of an SM2 ciphertext.
    choice Layout {
        /// The standard's.
        C1c3c2,
        /// That of its draft.
        C1c2c3,
        /// A SEQUENCE of C1's x and y, C3 and C2.
        Der,
    }

    /// A new key pair.
    record KeyPair<'a> { secret_key: Bytes<'a>, public_key: Bytes<'a> }
    /// One message to sign. Some schemes hash the public key too, and find it unless it is given as
    /// `public_half`. A false one would give the secret key away, so it never comes from a user.
    record SignItem<'a> { secret_key: Short<'a>, public_half: Short<'a>, message: Text<'a> }
    /// One signature to check.
    record VerifyItem<'a> { public_key: Short<'a>, signature: Short<'a>, message: Text<'a> }
    /// One signature whose key is wanted.
    record RecoverItem<'a> { signature: Short<'a>, message: Text<'a> }
    /// One key agreement.
    record AgreeItem<'a> { public_key: Short<'a>, secret_key: Short<'a> }
    /// One term of a sum.
    record Term<'a> { point: Short<'a>, scalar: Short<'a> }
    /// One point, or one scalar.
    record Operand<'a> { bytes: Short<'a> }

    /// One message to hash to a group.
    record HashItem<'a> { message: Text<'a> }

    /// A mode of RFC 9497.
    choice OprfMode { Oprf, Voprf, Poprf }
    /// A mode, and the RFC's identifier of the group with its hash.
    #[derive(Copy)]
    record OprfSuite<'a> { mode: OprfMode, identifier: Text<'a> }
    /// What a server answers. Without a verifiable mode the proof is empty.
    record Evaluation<'a> { evaluated: Vec<Bytes<'a>>, proof: Bytes<'a> }
    /// One input, with what the client kept of it and what the server answered.
    record FinalizeItem<'a> {
        input: Text<'a>, blind: Short<'a>, blinded: Short<'a>, evaluated: Short<'a>,
    }

    /// What any curve answers, whatever its schemes.
    operations SetupOperation<'a> of Setup {
        /// Opens a binary curve, which randomises its coordinates, with 32 random bytes.
        Seed { seed: Bytes<'a> },
        /// The names of the kernels in use.
        Kernels {} -> Vec<&'a str>,
        BuildTables {},
    }

    /// Keys as SEC 1 has them.
    operations KeypairOperation<'a> of Keypair {
        /// Takes the first of the random candidates that is in range.
        Generate { candidates: Bytes<'a> } -> KeyPair,
        CheckSecret { secret_key: Short<'a> },
        PublicKey { compressed: bool, secret_key: Short<'a> } -> Raw,
        Convert { compressed: bool, public_key: Short<'a> } -> Raw,
    }

    /// Diffie-Hellman.
    operations EcdhOperation of Ecdh {
        /// The x of d·Q, or with `cofactor` of h·d·Q.
        Agree { cofactor: bool } each AgreeItem -> Raw,
    }

    /// Points and scalars. Each answers all its items with one record.
    operations GroupOperation<'a> of Group {
        MultiplyBase { compressed: bool } each Operand -> Raw,
        Sum { compressed: bool } each Term -> Raw,
        SumVartime { compressed: bool } each Term -> Raw,
        Add { compressed: bool } each Operand -> Raw,
        /// The first point less the others.
        Subtract { compressed: bool } each Operand -> Raw,
        Negate { compressed: bool } each Operand -> Raw,
        ScalarAdd {} each Operand -> Raw,
        ScalarSubtract {} each Operand -> Raw,
        ScalarMultiply {} each Operand -> Raw,
        ScalarInvert {} each Operand -> Raw,
        ScalarReduce { number: Short<'a> } -> Raw,
        /// A nonzero scalar.
        ScalarRandom { candidates: Bytes<'a> } -> Raw,
        /// RFC 9380's `hash_to_curve` if `uniform`, or else its `encode_to_curve`.
        HashToCurve { compressed: bool, uniform: bool, dst: Text<'a> } each HashItem -> Raw,
        HashToScalar { dst: Text<'a> } each HashItem -> Raw,
    }

    /// RFC 9497. Each answers all its items with one record. `info` is empty outside `Poprf`.
    operations OprfOperation<'a> of Oprf {
        DeriveKeyPair { suite: OprfSuite<'a>, seed: Short<'a>, key_info: Text<'a> } -> KeyPair,
        CheckElement { element: Short<'a> },
        Blind { suite: OprfSuite<'a>, input: Text<'a>, blind: Short<'a> } -> Raw,
        /// `entropy` goes into the proof's nonce.
        BlindEvaluate {
            suite: OprfSuite<'a>, secret_key: Short<'a>, info: Text<'a>, entropy: Short<'a>,
        } each Operand -> Evaluation,
        Finalize {
            suite: OprfSuite<'a>, public_key: Short<'a>, proof: Short<'a>, info: Text<'a>,
        } each FinalizeItem -> Vec<Bytes<'a>>,
        Evaluate {
            suite: OprfSuite<'a>, secret_key: Short<'a>, info: Text<'a>, input: Text<'a>,
        } -> Raw,
    }

    /// What ECDSA and SM2 share.
    operations DsaOperation<'a> of Dsa {
        /// The table of a prepared key.
        Prepare { public_key: Short<'a> } -> Raw,
        Convert { from: Format, to: Format, low_s: bool, signature: Bytes<'a> } -> Raw,
    }

    /// ECDSA.
    operations EcdsaOperation<'a> of Ecdsa {
        Sign { convention: Convention, low_s: bool, nonce: Nonce<'a> } each SignItem -> Raw,
        Verify { convention: Convention, low_s: bool } each VerifyItem,
        Recover { convention: Convention, compressed: bool } each RecoverItem -> Raw,
    }

    /// SM2's signatures.
    operations Sm2Operation<'a> of Sm2 {
        /// A public half is uncompressed.
        Sign { convention: Convention, id: Text<'a>, nonce: Nonce<'a> } each SignItem -> Raw,
        /// A prepared key is uncompressed.
        Verify { convention: Convention, id: Text<'a> } each VerifyItem,
    }

    /// SM2's encryption.
    operations Sm2EncryptionOperation<'a> of Sm2Encryption {
        Encrypt {
            layout: Layout, public_key: Short<'a>, message: Bytes<'a>, candidates: Bytes<'a>,
        } -> Raw,
        Decrypt { layout: Layout, secret_key: Short<'a>, ciphertext: Bytes<'a> } -> Raw,
    }

    /// SM2's key exchange.
    operations Sm2ExchangeOperation<'a> of Sm2Exchange {
        /// `own` has secret keys, and `peer` public ones. A failure's index counts among those four.
        Exchange { role: Role, length: usize, own: Party<'a>, peer: Party<'a> } -> Exchanged,
    }

    /// BIP 340.
    operations SchnorrOperation<'a> of Schnorr {
        Generate { candidates: Bytes<'a> } -> KeyPair,
        PublicKey { secret_key: Short<'a> } -> Raw,
        /// The compressed point, which also says whether y is even.
        PublicHalf { secret_key: Short<'a> } -> Raw,
        CheckPublic { public_key: Short<'a> },
        Prepare { public_key: Short<'a> } -> Raw,
        /// A derived nonce's bytes are `aux_rand`, or nothing for zeros.
        Sign { nonce: Nonce<'a> } each SignItem -> Raw,
        Verify {} each VerifyItem,
    }

    /// Ed25519 and Ed448.
    operations EddsaOperation<'a> of Eddsa {
        PublicKey { secret_key: Short<'a> } -> Raw,
        /// By the strict rules.
        CheckPublic { public_key: Short<'a> },
        Prepare { public_key: Short<'a> } -> Raw,
        Sign { flavour: Flavour<'a> } each SignItem -> Raw,
        Verify { flavour: Flavour<'a>, rules: Rules } each VerifyItem,
        /// By the rules of ZIP 215.
        CheckPoint { point: Short<'a> },
        ToXdhPublic { public_key: Short<'a> } -> Raw,
        ToXdhSecret { secret_key: Short<'a> } -> Raw,
    }

    /// X25519 and X448.
    operations XdhOperation<'a> of Xdh {
        PublicKey { secret_key: Short<'a> } -> Raw,
        /// Refuses a key of small order.
        CheckPublic { public_key: Short<'a> },
        Agree {} each AgreeItem -> Raw,
    }
}

impl Nonce<'_> {
    /// The scheme's own deterministic nonce.
    pub const DETERMINISTIC: Self = Self { source: NonceSource::Derived, bytes: &[] };
}
