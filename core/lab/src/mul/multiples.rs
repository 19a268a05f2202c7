//! The small multiples of a point.

use crate::lab::law::{Law, Raw};
use alloc::{vec, vec::Vec};

/// P, 2P, 3P and so on, or the `odd` ones among them.
pub fn multiples(law: &Law, p: &Raw, count: usize, odd: bool) -> Vec<Raw> {
    let (mut multiples, mut stride) = (vec![*p], *p);
    if odd && count > 1 {
        law.double(&mut stride);
    }
    for i in 1..count {
        let is_double = !odd && i % 2 == 1;
        let mut next = multiples[if is_double { i / 2 } else { i - 1 }];
        match is_double {
            true => law.double(&mut next),
            false => law.add(&mut next, &stride),
        }
        multiples.push(next);
    }
    multiples
}
