//! The proof that a key B = k·G and a list of pairs D = k·C share their k: RFC 9497, section 2.2.
//!
//! All is public but k and the nonce.

use super::context::{Context, framed};
use crate::curves::{Scalar, SecretPoint};
use crate::fault::{Fault, Result, require};
use crate::group::sum_vartime;
use alloc::vec::Vec;

/// What is proved.
pub struct Statement<'a> {
    pub context: &'a Context<'a>,
    /// B.
    pub key: SecretPoint,
    /// Each C, and each D.
    pub lists: [&'a Elements; 2],
}

/// A list of elements, with the bytes of each.
#[derive(Default)]
pub struct Elements {
    pub points: Vec<SecretPoint>,
    pub bytes: Vec<Vec<u8>>,
}

impl Elements {
    pub fn push(&mut self, point: SecretPoint, bytes: Vec<u8>) {
        self.points.push(point);
        self.bytes.push(bytes);
    }
}

impl Statement<'_> {
    /// The weight of each pair in the one pair (M, Z) that stands for all.
    fn weights(&self, key: &[u8]) -> Result<Vec<Scalar>> {
        let (context, [c, d]) = (self.context, self.lists);
        let seed = framed(&[&context.hash(&[&framed(&[key, &context.tag(b"Seed-")])?])])?;
        let weight = |(i, (c, d)): (u16, (&Vec<u8>, &Vec<u8>))| {
            context.scalar(&[&seed, &i.to_be_bytes(), &framed(&[c, d])?, b"Composite"])
        };
        (0..=u16::MAX).zip(c.bytes.iter().zip(&d.bytes)).map(weight).collect()
    }

    /// The challenge for M, Z and the two commitments.
    fn challenge(&self, key: &[u8], points: [SecretPoint; 4]) -> Result<Scalar> {
        let [m, z, t2, t3] = points.map(|point| self.context.encode(&point));
        self.context.scalar(&[&framed(&[key, &m, &z, &t2, &t3])?, b"Challenge"])
    }

    /// The proof c ‖ s. Its nonce is hashed from `entropy`, k and M, so that a generator which repeats
    /// itself does not give k away.
    pub fn prove(&self, k: &Scalar, entropy: &[u8]) -> Result<Vec<u8>> {
        let (context, group, mut secret) = (self.context, self.context.group, Vec::new());
        let (order, key) = (group.order(), context.encode(&self.key));
        let m = sum_vartime(group, &self.weights(&key)?, &self.lists[0].points);
        group.encode_scalar(k, &mut secret);
        let r = context.scalar_for(b"ProofNonce-", &[&secret, &context.encode(&m), entropy])?;
        let products = group.mul(&[*k, r], &[m, m]);
        let c = self.challenge(&key, [m, products[0], group.mul_base(&[r])[0], products[1]])?;
        let mut proof = Vec::new();
        group.encode_scalar(&c, &mut proof);
        group.encode_scalar(&order.sub(&r, &order.mul(&c, k)), &mut proof);
        Ok(proof)
    }

    /// Fails unless `proof` proves it.
    pub fn verify_vartime(&self, proof: &[u8]) -> Result<()> {
        let (group, key) = (self.context.group, self.context.encode(&self.key));
        require(proof.len() == 2 * group.order().bytes(), Fault::ProofForm)?;
        let (c, s) = proof.split_at(proof.len() / 2);
        let [c, s] = [c, s].map(|bytes| group.decode_scalar(bytes).or(Err(Fault::ProofForm)));
        let (c, s, weights) = (c?, s?, self.weights(&key)?);
        let [m, z] = self.lists.map(|list| sum_vartime(group, &weights, &list.points));
        let public_key = self.key.declassify().ok_or(Fault::PointIdentity)?;
        let t2 = group.sum_vartime(&s.declassify(), &[c.declassify()], &[public_key]).into();
        let found = self.challenge(&key, [m, z, t2, sum_vartime(group, &[s, c], &[m, z])])?;
        require(found.declassify() == c.declassify(), Fault::FalseProof)
    }
}
