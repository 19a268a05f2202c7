//! The laws of a group, which each family checks on its tiny curves.

use super::Xy;
use crate::field::Uint;
use crate::testing::{Plain, Seeded};

/// Checks a group against `multiples`, which are 0·G, 1·G, …, (n − 1)·G. On the smallest curves
/// every pair is tried, and on all the pairs that meet.
pub fn check_group(group: Plain, multiples: &[Option<Xy>]) {
    let (n, word) = (multiples.len(), |k: usize| Uint::from_word(k as u64));
    let scalars: Vec<_> = (0..n).map(word).collect();
    // One and two stay out of the lanes, eleven leave some empty, and 101 share their inversions.
    for size in [1, 2, 11, 101] {
        let products = scalars.chunks(size).flat_map(|k| group.any_base_multiples(k));
        assert!(products.eq(multiples.iter().copied()));
    }
    for i in 0..n {
        let others = if n < 130 { (0..n).collect() } else { vec![0, i, (n - i) % n, i * i % n] };
        for &j in &others {
            assert_eq!(group.add(&[multiples[i], multiples[j]]), multiples[(i + j) % n]);
        }
        let Some(q) = multiples[i] else { continue };
        let k: Vec<_> = others.iter().copied().map(word).collect();
        let expected: Vec<_> = others.iter().map(|k| multiples[k * i % n]).collect();
        assert_eq!(group.mul(&k, &vec![q; k.len()]), expected);
        assert_eq!(group.mul(&k[..2], &[q; 2]), expected[..2]);
    }
    // With so few points, the terms and the buckets of a long sum meet in every way.
    let mut seeded = Seeded(n as u64);
    for count in (0..12).chain([159, 160, 161, 700, 3000]) {
        let mut draw = |bound: usize| seeded.word() as usize % bound;
        let (u, terms) = (draw(n), Vec::from_iter((0..count).map(|_| (draw(n), 1 + draw(n - 1)))));
        let (v, q): (Vec<_>, Vec<_>) =
            terms.iter().map(|&(v, d)| (word(v), multiples[d].unwrap())).unzip();
        let total = terms.iter().fold(u, |total, (v, d)| (total + v * d) % n);
        assert_eq!(group.long_sum_vartime(&word(u), &v, &q), multiples[total], "{count} terms");
    }
}
