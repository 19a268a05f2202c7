use super::*;
use curvecraft_protocol::Numbered;
use hmac::digest::{Digest as _, ExtendableOutput};

/// Hashes messages of every short length in two pieces.
fn compare(function: Function, expected: impl Fn(&[u8]) -> Vec<u8>) {
    let message: Vec<u8> = (0..400u32).map(|i| (i * i + 7 * i) as u8).collect();
    for length in 0..message.len() {
        let (head, tail) = message[..length].split_at(length * (length % 5) / 4);
        let mut state = Vec::new();
        function.absorb(&[], &[head], &mut state).unwrap();
        assert!(state.len() <= 208);
        assert_eq!(*function.finish(&state, &[&[], tail]).unwrap(), expected(&message[..length]));
    }
}

macro_rules! compare_each {
    ($($from:ident::$hash:ident $length:literal,)+) => {$(
        compare(Function::of(Hash::$hash), |message| $from::$hash::digest(message).to_vec());
        let mac = hmac::Hmac::<$from::$hash>::new_from_slice(b"key").unwrap();
        let expected = mac.chain(b"message").finalize_fixed();
        assert_eq!(*Hmac::new(Hash::$hash, b"key").tag(b"mes", &[b"", b"sage"]), *expected);
    )+};
}

#[test]
fn pieces_give_the_digest_and_the_tag_of_the_whole() {
    curvecraft_protocol::with_hashes!(compare_each);
    for length in [64, 114, Digest::LONGEST] {
        compare(Function::shake256(length), |message| {
            let mut out = vec![0; length];
            shake::Shake256::digest_xof(message, &mut out);
            out
        });
    }
}

#[test]
fn no_state_panics() {
    for function in Hash::ALL.iter().map(|hash| Function::of(*hash)).chain([Function::shake256(9)])
    {
        let mut state = Vec::new();
        function.absorb(&[], &[], &mut state).unwrap();
        assert!(function.finish(&state[1..], &[]).is_err());
        assert!(function.finish(&vec![0xff; state.len()], &[]).is_err());
        // The largest count of blocks that passes.
        let count_end = state.len() - function.block_length().unwrap_or(0);
        state[1..count_end - 2].fill(0xff);
        assert!(function.finish(&state, &[&[1; 300]]).is_ok());
    }
}
