//! EdDSA: Ed25519 and Ed448 with their variants, of RFC 8032, sections 5.1 and 5.2. For verifying,
//! also de Valence's ZIP 215.

use super::call::{Answer, Call};
use super::hash::{Digest, Function};
use super::stream::Stream;
use crate::curves::edwards::{self, Clamped, CurvePoint, EdwardsGroup, Encoded, Equation};
use crate::curves::{PublicScalar, Scalar};
use crate::fault::{Fault, Result, require};
use crate::field::Choice;
use crate::protocol::{EddsaOperation, Flavour, Rules, SignItem, Variant, VerifyItem};
use alloc::vec::Vec;

/// The bytes in the digest that the `ph` variants sign in place of a message.
const PREHASH_LENGTH: usize = 64;

/// What RFC 8032 chooses for a curve, beside its parameters and its hash.
struct Instance {
    /// The length of its keys. Its digests are twice as long.
    length: usize,
    /// What begins its domain separator.
    label: &'static [u8],
    /// Whether it was in use before the RFC. Then its plain form has no separator, a secret key may
    /// be followed by its public key, and some rules take public keys that are not strict.
    is_original: bool,
}

const INSTANCES: [Instance; 2] = [
    Instance { length: 32, label: b"SigEd25519 no Ed25519 collisions", is_original: true },
    Instance { length: 57, label: b"SigEd448", is_original: false },
];

/// Carries out an operation.
pub fn serve<'a>(operation: EddsaOperation<'a>, call: &Call<'a>) -> Answer {
    use EddsaOperation::*;
    let group = call.curve.edwards().ok_or(Fault::BadRequest)?;
    let (params, length) = (group.params(), edwards::point_bytes(group.params()));
    let instance = INSTANCES.iter().find(|one| one.length == length).ok_or(Fault::BadRequest)?;
    // RFC 9380 hashes to each of these curves with EdDSA's hash.
    let hash = group.suite().ok_or(Fault::BadRequest)?.hash;
    let eddsa = Eddsa { group, instance, hash: hash.extended(2 * length).unwrap_or(hash) };
    match operation {
        PublicKey { secret_key } => call.single(|out| {
            out.extend_from_slice(&eddsa.public_key(&eddsa.expand(secret_key)?)?);
            Ok(())
        }),
        CheckPublic { public_key } => call.single(|_| {
            group.require_strict_vartime(public_key)?;
            group.decode_vartime(public_key).map(drop)
        }),
        CheckPoint { point } => call.single(|_| group.decode_vartime(point).map(drop)),
        Prepare { public_key } => call.single(|out| {
            if !instance.is_original {
                group.require_strict_vartime(public_key)?;
            }
            out.extend(group.prepare_vartime(&group.decode_vartime(public_key)?));
            Ok(())
        }),
        Sign { flavour } => eddsa.sign(flavour, call),
        Verify { flavour, rules } => eddsa.verify_vartime(flavour, rules, call),
        ToXdhSecret { secret_key } => call.single(|out| {
            let key = eddsa.expand(secret_key)?;
            if !key.claimed.is_empty() {
                eddsa.public_key(&key)?;
            }
            out.extend_from_slice(&edwards::write_u(params, key.clamped.integer()));
            Ok(())
        }),
        ToXdhPublic { public_key } => call.single(|out| {
            let point = decode_in_subgroup_vartime(group, public_key)?;
            out.extend_from_slice(&edwards::write_u(params, &group.u_of(&point)));
            Ok(())
        }),
    }
}

/// The point of order n in `bytes`. Only such a P has 0·G = P + (n − 1)·P.
fn decode_in_subgroup_vartime(group: &dyn EdwardsGroup, bytes: &[u8]) -> Result<CurvePoint> {
    group.require_strict_vartime(bytes)?;
    let (s, k) = (PublicScalar::ZERO, group.order().negate(&PublicScalar::ONE));
    let holds = group.verify_vartime(&[Equation { key: bytes, r: bytes, s, k }], false)[0]?;
    require(holds, Fault::PointOutsideSubgroup).and_then(|()| group.decode_vartime(bytes))
}

struct Eddsa<'a> {
    group: &'a dyn EdwardsGroup,
    instance: &'a Instance,
    hash: Function,
}

/// What a seed expands to.
struct SecretKey<'a> {
    clamped: Clamped,
    scalar: Scalar,
    /// Its second half is the key of the nonces.
    digest: Digest,
    /// The public key that came with the seed, if any. It is compared, and never used.
    claimed: &'a [u8],
}

impl Eddsa<'_> {
    fn expand<'a>(&self, bytes: &'a [u8]) -> Result<SecretKey<'a>> {
        let Instance { length, is_original, .. } = *self.instance;
        let (seed, claimed) = bytes.split_at_checked(length).ok_or(Fault::SecretKey)?;
        require(claimed.is_empty() || is_original && claimed.len() == length, Fault::SecretKey)?;
        let digest = self.hash.digest(&[seed]);
        let clamped = Clamped::new(self.group.params(), &digest[..length]);
        Ok(SecretKey { clamped, scalar: clamped.reduce(self.group.order()), digest, claimed })
    }

    fn public_key(&self, key: &SecretKey) -> Result<Encoded> {
        self.confirm(key, &self.group.public_points(&[key.scalar])[0])
    }

    /// The encoding of `point`, which is the key's scalar times G.
    fn confirm(&self, key: &SecretKey, point: &CurvePoint) -> Result<Encoded> {
        // A caller who mistakes the layout has put a secret there.
        let found = point.encode(self.group.params());
        let fits = key.claimed.is_empty() || Choice::is_equal(key.claimed, &found).declassify();
        require(fits, Fault::KeyMismatch).map(|()| found)
    }

    /// The RFC's dom2 or dom4, which goes before all that is hashed but a seed.
    fn separator(&self, Flavour { variant, context }: Flavour) -> Result<Vec<u8>> {
        let length = u8::try_from(context.len()).or(Err(Fault::BadRequest))?;
        Ok(match [u8::from(variant != Variant::Pure), length] {
            [0, 0] if self.instance.is_original => Vec::new(),
            flags => [self.instance.label, &flags, context].concat(),
        })
    }

    /// The digest that stands for a message under `ph`, once `piece` is its last.
    fn prehash(&self, variant: Variant, stream: &Stream, piece: &[u8]) -> Result<Option<Vec<u8>>> {
        let digest = match variant {
            Variant::Pure => return Ok(None),
            Variant::Ph => stream.digest(self.hash, &[], piece)?[..PREHASH_LENGTH].to_vec(),
            Variant::Prehashed => piece.to_vec(),
        };
        require(digest.len() == PREHASH_LENGTH, Fault::BadRequest).map(|()| Some(digest))
    }

    /// R = r·G and s = r + H(R ‖ A ‖ M)·a, where r = H(prefix ‖ M) and A = a·G.
    fn sign<'a>(&self, flavour: Flavour, call: &Call<'a>) -> Answer {
        let (params, order, hash) = (self.group.params(), self.group.order(), self.hash);
        let (separator, whole) = (self.separator(flavour)?, Stream::new(true, &[]));
        let stream = if flavour.variant == Variant::Pure { &call.stream } else { &whole };
        let (mut tasks, mut scalars) = (Vec::new(), Vec::new());
        let items = call.sift(|SignItem { secret_key, public_half, message }| {
            let key = self.expand(secret_key)?;
            let prehash = self.prehash(flavour.variant, &call.stream, message)?;
            let prefix = [&separator, &key.digest[self.instance.length..]].concat();
            let nonce =
                stream.first_digest(hash, &prefix, prehash.as_deref().unwrap_or(message))?;
            let at = scalars.len();
            scalars.push(edwards::reduce(order, &nonce));
            if public_half.is_empty() {
                scalars.push(key.scalar);
            }
            tasks.push((key, public_half, prefix, (prehash, message), at));
            Ok(())
        })?;
        let points = self.group.public_points(&scalars);
        items.answer(&mut |i, out| {
            let &(ref key, public_half, ref prefix, (ref prehash, message), at) = &tasks[i];
            let found = public_half.is_empty().then(|| self.confirm(key, &points[at + 1]));
            let r = points[at].encode(params);
            let bound =
                [&separator, &*r, found.transpose()?.as_deref().unwrap_or(public_half)].concat();
            let message = prehash.as_deref().unwrap_or(message);
            let k = edwards::reduce(order, &stream.second_digest(hash, [prefix, &bound], message)?);
            let s = order.add(&scalars[at], &order.mul(&k, &key.scalar));
            out.extend_from_slice(&r);
            // It is the signature.
            out.extend_from_slice(&edwards::encode_scalar(params, &s.declassify()));
            Ok(())
        })
    }

    /// R and s.
    fn decode_signature<'a>(&self, bytes: &'a [u8]) -> Result<(&'a [u8], PublicScalar)> {
        require(bytes.len() == 2 * self.instance.length, Fault::SignatureForm)?;
        let (r, s) = bytes.split_at(self.instance.length);
        let s = edwards::decode_scalar(self.group.params(), self.group.order(), s);
        Ok((r, s.or(Err(Fault::SignatureRange))?))
    }

    /// R = s·G − H(R ‖ A ‖ M)·A. Each item has its own equation, so torsion in one affects no other.
    fn verify_vartime<'a>(&self, flavour: Flavour, rules: Rules, call: &Call<'a>) -> Answer {
        let (group, mut equations) = (self.group, Vec::new());
        let (separator, whole) = (self.separator(flavour)?, Stream::new(true, &[]));
        let stream = if flavour.variant == Variant::Pure { &call.stream } else { &whole };
        let items = call.sift(|VerifyItem { public_key: key, signature, message }| {
            require(key.len() == self.instance.length, Fault::PointForm)?;
            if rules != Rules::Zip215 {
                group.require_strict_vartime(key)?;
            }
            // The key is decoded later, but its fault comes first.
            let (r, s) = (self.decode_signature(signature))
                .or_else(|fault| group.decode_vartime(key).and(Err(fault)))?;
            let prehash = self.prehash(flavour.variant, &call.stream, message)?;
            let message = prehash.as_deref().unwrap_or(message);
            let digest = stream.digest(self.hash, &[&separator, r, key].concat(), message)?;
            equations.push(Equation { key, r, s, k: edwards::reduce(group.order(), &digest) });
            Ok(())
        })?;
        let cofactored = rules != Rules::Strict;
        let prepared =
            |equation| Ok(group.verify_prepared_vartime(equation, call.table, cofactored));
        let verdicts = match call.table {
            [] => group.verify_vartime(&equations, cofactored),
            _ => equations.iter().map(prepared).collect(),
        };
        items.answer(&mut |i, _| {
            require(verdicts[i]? && self.allows_vartime(rules, equations[i].r), Fault::Mismatch)
        })
    }

    /// Whether the rules take this encoding of R.
    fn allows_vartime(&self, rules: Rules, r: &[u8]) -> bool {
        match rules {
            Rules::Strict => self.group.require_strict_vartime(r).is_ok(),
            Rules::Cofactored => self.group.require_canonical_vartime(r).is_ok(),
            Rules::Zip215 => true,
        }
    }
}
