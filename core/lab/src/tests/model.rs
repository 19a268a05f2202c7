//! Tiny curves in machine words, by the textbook's affine law, sharing no code with the lab.

use crate::curves::{Family, Xy};
use crate::field::Uint;
use crate::lab::define::Definition;

/// A point; `None` is infinity, or an Edwards curve's (0, 1).
pub type Small = Option<[u64; 2]>;

#[derive(Clone, Copy, Debug)]
pub struct Model {
    pub family: Family,
    pub modulus: u64,
    pub a: u64,
    pub b: u64,
}

impl Model {
    pub const fn new(family: Family, modulus: u64, a: u64, b: u64) -> Self {
        Self { family, modulus, a, b }
    }

    fn is_binary(&self) -> bool {
        self.family == Family::Binary
    }

    pub fn size(&self) -> u64 {
        if self.is_binary() { 1 << self.modulus.ilog2() } else { self.modulus }
    }

    fn sum(&self, terms: &[u64]) -> u64 {
        match self.is_binary() {
            true => terms.iter().fold(0, |sum, term| sum ^ term),
            false => terms.iter().sum::<u64>() % self.modulus,
        }
    }

    fn minus(&self, a: u64) -> u64 {
        if self.is_binary() { a } else { (self.modulus - a) % self.modulus }
    }

    pub fn product(&self, factors: &[u64]) -> u64 {
        let shift_and_add = |a: u64, b: u64| {
            (0..self.modulus.ilog2()).rev().fold(0u64, |sum, bit| {
                (sum << 1).min(sum << 1 ^ self.modulus) ^ (a * (b >> bit & 1))
            })
        };
        factors.iter().fold(1, |a, &b| {
            if self.is_binary() { shift_and_add(a, b) } else { a * b % self.modulus }
        })
    }

    fn quotient(&self, a: u64, b: u64) -> u64 {
        let inverse = (0..16).rev().fold(1, |power, bit| {
            self.product(&[power, power, if (self.size() - 2) >> bit & 1 == 1 { b } else { 1 }])
        });
        self.product(&[a, inverse])
    }

    fn holds(&self, x: u64, y: u64) -> bool {
        let (xx, yy) = (self.product(&[x, x]), self.product(&[y, y]));
        let times = |a, b| self.product(&[a, b]);
        match self.family {
            Family::Prime => yy == self.sum(&[times(xx, x), times(self.a, x), self.b]),
            Family::Binary => yy ^ times(x, y) == times(xx, x ^ self.a) ^ self.b,
            Family::Edwards => {
                self.sum(&[times(self.a, xx), yy])
                    == self.sum(&[1, self.product(&[self.b, xx, yy])])
            }
        }
    }

    fn point(&self, xy: [u64; 2]) -> Small {
        Some(xy).filter(|_| self.family != Family::Edwards || xy != [0, 1])
    }

    /// Every point, the identity first.
    pub fn points(&self) -> Vec<Small> {
        let pairs = (0..self.size()).flat_map(|x| (0..self.size()).map(move |y| [x, y]));
        let finite = pairs.filter(|&[x, y]| self.holds(x, y)).filter_map(|xy| self.point(xy));
        [None].into_iter().chain(finite.map(Some)).collect()
    }

    pub fn negate(&self, p: Small) -> Small {
        p.map(|[x, y]| match self.family {
            Family::Prime => [x, self.minus(y)],
            Family::Binary => [x, x ^ y],
            Family::Edwards => [self.minus(x), y],
        })
    }

    pub fn add(&self, p: Small, q: Small) -> Small {
        let (Some([x1, y1]), Some([x2, y2])) = (p, q) else {
            return p.or(q);
        };
        let times = |a, b| self.product(&[a, b]);
        let difference = |a, b| self.sum(&[a, self.minus(b)]);
        if self.family == Family::Edwards {
            let t = self.product(&[self.b, x1, x2, y1, y2]);
            let x = self.quotient(self.sum(&[times(x1, y2), times(y1, x2)]), self.sum(&[1, t]));
            return self.point([
                x,
                self.quotient(
                    difference(times(y1, y2), self.product(&[self.a, x1, x2])),
                    difference(1, t),
                ),
            ]);
        }
        let slope = match (p == self.negate(q), p == q, self.is_binary()) {
            (true, ..) => return None,
            (_, false, _) => self.quotient(difference(y2, y1), difference(x2, x1)),
            (_, _, true) => x1 ^ self.quotient(y1, x1),
            _ => self.quotient(self.sum(&[self.product(&[3, x1, x1]), self.a]), times(2, y1)),
        };
        let x = difference(times(slope, slope), self.sum(&[x1, x2]));
        let x = if self.is_binary() { x ^ slope ^ self.a } else { x };
        self.negate(Some([x, self.sum(&[times(slope, difference(x, x1)), y1])]))
    }

    /// 0, P, 2P and so on, for ever.
    pub fn multiples(&self, p: Small) -> impl Iterator<Item = Small> {
        core::iter::successors(Some(None), move |&sum| Some(self.add(sum, p)))
    }

    /// The order of P.
    pub fn order(&self, p: Small) -> u64 {
        1 + self.multiples(p).skip(1).take_while(Option::is_some).count() as u64
    }

    /// Its equation alone.
    pub fn equation(&self) -> Definition {
        let [modulus, a, b] = [self.modulus, self.a, self.b].map(Uint::from_word);
        Definition { family: self.family, modulus, a, b, generator: None, n: None, h: None }
    }

    /// The same, with the least generator of order `n`.
    pub fn definition(&self, n: u64) -> Definition {
        let points = self.points();
        Definition {
            generator: points
                .iter()
                .find(|&&p| self.order(p) == n)
                .expect("such a point")
                .map(wide),
            n: Some(Uint::from_word(n)),
            h: Some(Uint::from_word(points.len() as u64 / n)),
            ..self.equation()
        }
    }

    /// The least odd prime that divides the number of its points.
    pub fn least_order(&self) -> Option<u64> {
        let count = self.points().len() as u64;
        (3..=count).step_by(2).find(|&n| count.is_multiple_of(n))
    }
}

pub fn wide(xy: [u64; 2]) -> Xy {
    let [x, y] = xy.map(Uint::from_word);
    Xy { x, y }
}
