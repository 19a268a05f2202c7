//! Diffie-Hellman: SEC 1, sections 3.3.1 and 3.3.2.

use super::call::{Answer, Call};
use crate::curves::{NonZero, Scalar, sec1};
use crate::fault::Fault;
use crate::protocol::{AgreeItem, EcdhOperation};
use alloc::vec::Vec;

/// Carries out its one operation.
pub fn serve(EcdhOperation::Agree { cofactor }: EcdhOperation, call: &Call) -> Answer {
    let group = call.sec1()?;
    let (order, params) = (group.order(), group.params());
    // Q has order n, so h·d may be taken modulo n. No named curve has an h that n divides.
    let cofactor = cofactor.then(|| order.reduce(&params.h, params.h.bits_vartime()));
    let cofactor = cofactor.map(|h| NonZero::new(h).ok_or(Fault::NoSharedSecret)).transpose()?;

    let (mut secrets, mut keys): (Vec<Scalar>, _) = (Vec::new(), Vec::new());
    let items = call.sift(|AgreeItem { public_key, secret_key }| {
        let d = sec1::decode_secret_key(group, secret_key)?;
        keys.push(sec1::decode_vartime(group, public_key)?);
        secrets.push(cofactor.map_or(*d, |h| order.mul(&d, &h)));
        Ok(())
    })?;
    let shared = group.mul_x(&secrets, &keys);
    items.answer(&mut |i, out| {
        shared[i].push_be_bytes(params.field_bytes(), out);
        Ok(())
    })
}
