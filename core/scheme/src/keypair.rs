//! Secret keys and the public keys that belong to them: SEC 1, section 3.2.

use super::call::{Answer, Call};
use crate::curves::{Group, NonZero, Order, sec1};
use crate::fault::{Fault, Result, require};
use crate::field::Uint;
use crate::numbered::numbered;

numbered! {
    /// Each has the setting `compressed`, and one item.
    KeypairOperation {
        /// Random candidates → a secret key, then its public key.
        Generate,
        /// A secret key → nothing.
        CheckSecret,
        /// A secret key → its public key.
        PublicKey,
        /// A public key → the same.
        Convert,
    }
}

/// Carries out an operation.
pub fn serve(operation: KeypairOperation, call: &Call) -> Answer {
    use KeypairOperation::*;
    let (group, compressed): (&dyn Group, _) = (call.group()?, call.flag()?);
    require(!compressed || sec1::compresses(group), Fault::BadRequest)?;
    call.single(|[bytes], out| {
        let key = match operation {
            Generate => {
                let d = sample(group.order(), bytes, &|d| sec1::is_secret_key(group, d))?;
                group.order().encode(&d, out);
                group.public_points(&[d])[0]
            }
            CheckSecret => return sec1::decode_secret_key(group, bytes).map(drop),
            PublicKey => group.public_points(&[sec1::decode_secret_key(group, bytes)?])[0],
            Convert => sec1::decode_vartime(group, bytes)?,
        };
        sec1::encode(group, &key, compressed, out);
        Ok(())
    })
}

/// A uniform scalar, by rejection sampling: the first that is nonzero and `wanted` among the
/// candidates in `random`, each as long as n and cut to its bits. A candidate is in range about half
/// the time or more.
#[inline(never)]
pub fn sample(order: &Order, random: &[u8], wanted: &dyn Fn(&NonZero) -> bool) -> Result<NonZero> {
    let bits = order.bits();
    let candidate = |bytes| {
        let mut value = Uint::from_be_bytes(bytes);
        value.0[bits / 64] &= (1 << (bits % 64)) - 1;
        NonZero::new(order.scalar(&value)?).filter(wanted)
    };
    random.chunks_exact(order.bytes()).find_map(candidate).ok_or(Fault::SecretKey)
}
