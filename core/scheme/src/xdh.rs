//! X25519 and X448: RFC 7748, sections 5 and 6.

use super::call::{Answer, Call};
use crate::curves::NonZero;
use crate::curves::edwards::{Clamped, EdwardsGroup, read_u, write_u};
use crate::fault::{Fault, Result, require};
use crate::protocol::{AgreeItem, XdhOperation};
use alloc::vec::Vec;

/// Carries out an operation.
pub fn serve(operation: XdhOperation, call: &Call) -> Answer {
    let curve = call.curve.edwards().ok_or(Fault::BadRequest)?;
    let params = curve.params();
    match operation {
        XdhOperation::PublicKey { secret_key: secret } => call.single(|out| {
            out.extend_from_slice(&write_u(params, &curve.public_u(&secret_key(curve, secret)?)));
            Ok(())
        }),
        XdhOperation::CheckPublic { public_key: key } => call.single(|_| {
            require(!curve.has_small_order_vartime(&read_u(params, key)?), Fault::PointSmallOrder)
        }),
        XdhOperation::Agree {} => {
            let (mut secrets, mut keys) = (Vec::new(), Vec::new());
            let items = call.sift(|AgreeItem { public_key: public, secret_key: secret }| {
                let k = secret_key(curve, secret)?;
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

fn secret_key(curve: &dyn EdwardsGroup, bytes: &[u8]) -> Result<Clamped> {
    require(bytes.len() == curve.params().field_bytes(), Fault::SecretKey)?;
    let k = Clamped::new(curve.params(), bytes);
    // X448's clamping lets 4n through, which would take every key of the curve to zero.
    NonZero::new(k.reduce(curve.order())).map(|_| k).ok_or(Fault::SecretKeyNull)
}
