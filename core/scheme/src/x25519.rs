//! X25519: RFC 7748, sections 5 and 6.1.

use super::call::{Answer, Call};
use crate::curves::edwards::{Clamped, Encoded};
use crate::fault::{Fault, Result, require};
use crate::field::Choice;
use crate::numbered::numbered;
use alloc::vec::Vec;

numbered! {
    /// All but the last have one item.
    X25519Operation {
        /// A secret key → its public key.
        PublicKey,
        /// A public key → nothing, unless it has small order.
        CheckPublic,
        /// A public key and a secret key → the shared secret, which is not zero.
        Agree,
    }
}

/// Carries out an operation.
pub fn serve(operation: X25519Operation, call: &Call) -> Answer {
    let curve = call.curve.montgomery().ok_or(Fault::BadRequest)?;
    match operation {
        X25519Operation::PublicKey => call.single(|[secret], out| {
            out.extend_from_slice(&curve.public_point(&secret_key(secret)?));
            Ok(())
        }),
        X25519Operation::CheckPublic => call.single(|[key], _| {
            require(!curve.has_small_order_vartime(&public_key(key)?), Fault::PointSmallOrder)
        }),
        X25519Operation::Agree => {
            let (mut secrets, mut keys) = (Vec::new(), Vec::new());
            let items = call.sift(|[public, secret]| {
                let k = secret_key(secret)?;
                keys.push(public_key(public)?);
                secrets.push(k);
                Ok(())
            })?;
            let shared = curve.mul(&secrets, &keys);
            items.answer(&mut |i, out| {
                // Whether it is zero depends on the public key alone.
                let is_zero = Choice::is_equal(&shared[i], &[0; 32]);
                require(!is_zero.declassify(), Fault::PointSmallOrder)?;
                out.extend_from_slice(&shared[i]);
                Ok(())
            })
        }
    }
}

fn secret_key(bytes: &[u8]) -> Result<Clamped> {
    bytes.try_into().map(Clamped::new).or(Err(Fault::SecretKey))
}

fn public_key(bytes: &[u8]) -> Result<Encoded> {
    bytes.try_into().or(Err(Fault::PointForm))
}
