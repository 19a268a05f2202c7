//! SHAKE256 from RustCrypto's sponge and permutation. Its crate `shake` has the same parts, but
//! cannot give out its state between the pieces of a long message.

use super::Finish;
use keccak::{Keccak, State1600};
use sponge_cursor::SpongeCursor;

const RATE: usize = 136;

/// A state is the place in the block, then the lanes.
pub fn shake256(state: &[u8], parts: &[&[u8]], finish: Finish) -> Option<()> {
    let (mut cursor, mut lanes) = (SpongeCursor::<RATE>::default(), State1600::default());
    if let [place, rest @ ..] = state {
        let (words, []) = rest.as_chunks() else { return None };
        lanes = <[_; 25]>::try_from(words).ok()?.map(u64::from_le_bytes);
        cursor = SpongeCursor::new(*place)?;
    }
    Keccak::new().with_f1600(|permute| {
        parts.iter().for_each(|part| cursor.absorb_u64_le(&mut lanes, permute, part));
        match finish {
            Finish::State(next) => {
                next.push(cursor.raw_pos());
                next.extend_from_slice(lanes.map(u64::to_le_bytes).as_flattened());
            }
            Finish::Output(out) => {
                // FIPS 202: the suffix 1111, then the padding 10…01.
                lanes[cursor.pos() / 8] ^= 0x1f << (cursor.pos() % 8 * 8);
                lanes[RATE / 8 - 1] ^= 1 << 63;
                SpongeCursor::<RATE>::default().squeeze_read_u64_le(&mut lanes, permute, out);
            }
        }
    });
    Some(())
}
