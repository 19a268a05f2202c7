//! X25519: RFC 7748, sections 5 and 6.1.

use super::call::{Answer, Call};
use crate::curves::edwards::{Clamped, Encoded};
use crate::fault::{Fault, Result, require};
use crate::field::Choice;
use crate::protocol::{AgreeItem, X25519Operation};
use alloc::vec::Vec;

/// Carries out an operation.
pub fn serve(operation: X25519Operation, call: &Call) -> Answer {
    let curve = call.curve.montgomery().ok_or(Fault::BadRequest)?;
    match operation {
        X25519Operation::PublicKey { secret_key: secret } => call.single(|out| {
            out.extend_from_slice(&curve.public_point(&secret_key(secret)?));
            Ok(())
        }),
        X25519Operation::CheckPublic { public_key: key } => call.single(|_| {
            require(!curve.has_small_order_vartime(&public_key(key)?), Fault::PointSmallOrder)
        }),
        X25519Operation::Agree {} => {
            let (mut secrets, mut keys) = (Vec::new(), Vec::new());
            let items = call.sift(|AgreeItem { public_key: public, secret_key: secret }| {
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
