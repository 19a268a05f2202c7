//! Signing and verifying in batches: all that [`ecdsa`] and [`sm2`] share.

use super::hash::Hash;
use super::nonce::{Nonces, leftmost_bits};
use super::{Scheme, ecdsa, keygen, sm2};
use crate::curves::{Claim, Group, Point};
use crate::field::{Secrecy, Uint, prime::Modulus};
use alloc::vec::Vec;

/// Nonces tried before signing gives up. Only a curve of a few bits ever refuses one, and it may
/// refuse them all.
const ATTEMPTS: usize = 128;

/// A signature, with r and s in [1, n − 1].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    /// r.
    pub r: Uint,
    /// s.
    pub s: Uint,
    /// Which R goes with r, as [`ecdsa`] defines it. Verifying checks it if it is there.
    pub recovery: Option<u8>,
}

/// The number e below n that stands for a digest: its leftmost bits, as many as n has, modulo n.
pub fn digest_scalar(order: &Modulus, digest: &[u8]) -> Uint {
    order.reduce_once(&leftmost_bits(digest, order.bits()))
}

/// How to sign.
#[derive(Clone, Copy)]
pub struct Signer<'a> {
    /// The scheme.
    pub scheme: Scheme,
    /// The hash of the nonces' HMAC.
    pub hash: Hash,
    /// Whether ECDSA gives the lower of s and n − s.
    pub low_s: bool,
    /// Whether ECDSA on a prime curve gives recovery ids.
    pub recoverable: bool,
    /// Additional data for every nonce.
    pub entropy: &'a [u8],
    /// Whether each item's index follows `entropy`, so that one random draw serves a batch.
    pub numbered: bool,
}

impl Signer<'_> {
    /// The signature of each e under the secret key at the same index; `None` where a tiny curve
    /// admits none.
    pub fn sign_each(
        &self,
        group: &dyn Group,
        secrets: &[Uint],
        digests: &[Uint],
    ) -> Vec<Option<Signature>> {
        let mut signatures = self.attempt(group, secrets, digests, 0, 0);
        for (i, signature) in signatures.iter_mut().enumerate() {
            let mut refused = 1;
            while signature.is_none() && refused < ATTEMPTS {
                *signature = self.attempt(group, &secrets[i..=i], &digests[i..=i], i, refused)[0];
                refused += 1;
            }
        }
        signatures
    }

    /// Signs the items from index `first` on, each with the nonce that follows `refused` others.
    fn attempt(
        &self,
        group: &dyn Group,
        secrets: &[Uint],
        digests: &[Uint],
        first: usize,
        refused: usize,
    ) -> Vec<Option<Signature>> {
        let (order, is_sm2) = (group.order(), self.scheme == Scheme::Sm2);
        let source = Nonces::new(order, self.hash);
        let label = if is_sm2 { sm2::NONCE_LABEL } else { &[] };
        let (mut nonces, mut inverses) = (secrets.to_vec(), secrets.to_vec());
        for (i, (d, e)) in secrets.iter().zip(digests).enumerate() {
            let number = ((first + i) as u32).to_be_bytes();
            let number = if self.numbered { &number[..] } else { &[] };
            nonces[i] = source.derive(d, e, [label, self.entropy, number], refused);
            inverses[i] = match self.scheme {
                Scheme::Ecdsa => nonces[i],
                Scheme::Sm2 => d.wrapping_add(&Uint::ONE),
            };
        }
        let points = keygen::public_points(group, &nonces);
        group.invert_scalars(&mut inverses, Secrecy::Secret);

        let field_bits = group.params().field_bits();
        let sign = |(i, point): (usize, &Point)| {
            let (e, x) = (&digests[i], order.reduce(&point.x, field_bits));
            let [r, s] = match self.scheme {
                Scheme::Ecdsa => ecdsa::solve(order, &secrets[i], e, &x, &inverses[i]),
                Scheme::Sm2 => sm2::solve(order, &nonces[i], e, &x, &inverses[i]),
            };
            // They are the signature, or else belong to a nonce that is never used.
            self.finish_vartime(order, r.declassify(), s.declassify(), point)
        };
        points.iter().enumerate().map(sign).collect()
    }

    fn finish_vartime(&self, order: &Modulus, r: Uint, s: Uint, at: &Point) -> Option<Signature> {
        if (r.is_zero() | s.is_zero()).declassify() {
            return None;
        }
        // n − s is the signature of the nonce n − k, whose point is −R.
        let negated = self.low_s && ecdsa::is_high_vartime(order, &s);
        let s = if negated { order.negate(&s) } else { s };
        let recovery = match self.recoverable {
            true => ecdsa::recovery_id_vartime(order, at, &r).map(|id| id ^ u8::from(negated)),
            false => None,
        };
        Some(Signature { r, s, recovery })
    }
}

/// Whether each signature is valid for the e and the key at the same index. `table`, unless it is
/// empty, is [`Group::prepare_vartime`]'s for the one key that they all have.
///
/// The signatures all have a recovery id, or none has.
pub fn verify_each_vartime(
    group: &dyn Group,
    scheme: Scheme,
    signatures: &[Signature],
    digests: &[Uint],
    keys: &[Point],
    table: &[u8],
) -> Vec<bool> {
    let order = group.order();
    let mut inverses: Vec<Uint> = signatures.iter().map(|signature| signature.s).collect();
    if scheme == Scheme::Ecdsa {
        group.invert_scalars(&mut inverses, Secrecy::Public);
    }
    let claim = |(i, signature): (usize, &Signature)| match scheme {
        Scheme::Ecdsa => ecdsa::claim(order, &digests[i], &signature.r, &inverses[i]),
        Scheme::Sm2 => sm2::claim(order, &digests[i], signature),
    };
    let claims: Vec<Claim> = signatures.iter().enumerate().map(claim).collect();

    let together = table.is_empty() && signatures.first().is_some_and(|s| s.recovery.is_none());
    let mut verdicts = match together {
        true => group.hold_vartime(&claims, keys),
        false => alloc::vec![true; claims.len()],
    };
    for (i, (verdict, claim)) in verdicts.iter_mut().zip(&claims).enumerate() {
        *verdict &= claim.v != Uint::ZERO
            && match signatures[i].recovery {
                None => together || group.holds_prepared_vartime(claim, table),
                id => group
                    .sum_vartime(&claim.u, &claim.v, &keys[i])
                    .is_some_and(|at| ecdsa::recovery_id_vartime(order, &at, &claim.r) == id),
            };
    }
    verdicts
}
