//! X25519: RFC 7748, sections 5 and 6.1.

use super::call::{Answer, Call};
use crate::curves::Params;
use crate::curves::edwards::{Clamped, read_u, write_u};
use crate::fault::{Fault, Result, require};
use crate::protocol::{AgreeItem, X25519Operation};
use alloc::vec::Vec;

/// Carries out an operation.
pub fn serve(operation: X25519Operation, call: &Call) -> Answer {
    let curve = call.curve.edwards().ok_or(Fault::BadRequest)?;
    let params = curve.params();
    match operation {
        X25519Operation::PublicKey { secret_key: secret } => call.single(|out| {
            out.extend_from_slice(&write_u(params, &curve.public_u(&secret_key(params, secret)?)));
            Ok(())
        }),
        X25519Operation::CheckPublic { public_key: key } => call.single(|_| {
            require(!curve.has_small_order_vartime(&read_u(params, key)?), Fault::PointSmallOrder)
        }),
        X25519Operation::Agree {} => {
            let (mut secrets, mut keys) = (Vec::new(), Vec::new());
            let items = call.sift(|AgreeItem { public_key: public, secret_key: secret }| {
                let k = secret_key(params, secret)?;
                keys.push(read_u(params, public)?);
                secrets.push(k);
                Ok(())
            })?;
            let shared = curve.mul_u(&secrets, &keys);
            items.answer(&mut |i, out| {
                // Whether it is zero depends on the public key alone.
                require(!shared[i].is_zero().declassify(), Fault::PointSmallOrder)?;
                out.extend_from_slice(&write_u(params, &shared[i]));
                Ok(())
            })
        }
    }
}

fn secret_key(params: &Params, bytes: &[u8]) -> Result<Clamped> {
    require(bytes.len() == params.field_bytes(), Fault::SecretKey)?;
    Ok(Clamped::new(params, bytes))
}
