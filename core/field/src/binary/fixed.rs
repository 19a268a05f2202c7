//! A binary field whose polynomial and kernel are fixed by its type.

use super::kernel::{Element, Kernel, SerialKernel};
use super::linear::Map;
use super::{BinaryField, Polynomial, half_trace_by_squaring, itoh_tsujii, wide};
use crate::field::{Factors, Field, Serial, Uint, unroll::unroll};
use alloc::vec::Vec;
use core::marker::PhantomData;

/// The shortest run of squarings that a linear map does faster.
const SHORTEST_MAPPED_RUN: usize = 40;

/// GF(2)\[x\]/P on the kernel `K`, with elements of `H` vectors.
#[derive(Clone, Copy)]
pub struct Binary<P, K, const H: usize> {
    /// The kernel.
    pub kernel: K,
    polynomial: PhantomData<P>,
}

impl<P: Polynomial, K: Kernel, const H: usize> Binary<P, K, H> {
    /// The field on `kernel`.
    pub fn new(kernel: K) -> Self {
        const { assert!(H == P::WORDS.div_ceil(2) && H <= wide::MAX_VECTORS) };
        const { assert!(P::DEGREE % 2 == 1) };
        let polynomial = PhantomData;
        Self { kernel, polynomial }
    }

    /// The one form of `a` that has a degree below m.
    #[inline(always)]
    pub fn canonical(&self, a: &Element<K, H>) -> Element<K, H> {
        self.enter(
            #[inline(always)]
            || wide::canonical::<K, P, H>(self.kernel, a),
        )
    }

    /// `count` squarings, one after the other.
    #[inline(never)]
    fn square_repeatedly(&self, a: &Element<K, H>, count: usize) -> Element<K, H> {
        self.enter(
            #[inline(always)]
            || self.kernel.square_each::<P, H, 1>([*a], count)[0],
        )
    }

    /// Whether a vector holds one lane. Linear maps are for such kernels only: several lanes mean a
    /// batch, which shares its inversions.
    const SERIAL: bool = size_of::<K::Vector>() == 16;

    /// The words of a serial kernel's element, reduced.
    #[inline(always)]
    fn words(&self, a: &Element<K, H>) -> [[u64; 2]; H] {
        bytemuck::cast(self.canonical(a))
    }

    /// The image of `a` under `map`, in which the image of x^i is `next` of those before it.
    #[inline(never)]
    fn apply(
        &self,
        map: &Map,
        a: &Element<K, H>,
        next: &dyn Fn(&[Element<K, H>]) -> Element<K, H>,
    ) -> Element<K, H> {
        let images = map.images(|| {
            let mut images = Vec::with_capacity(P::DEGREE);
            while images.len() < P::DEGREE {
                images.push(next(&images));
            }
            images.iter().flat_map(|image| self.words(image)).collect()
        });
        self.enter(
            #[inline(always)]
            || bytemuck::cast(Map::apply(images, &self.words(a))),
        )
    }

    /// x^exponent, for an exponent below m.
    fn monomial(&self, exponent: usize) -> Element<K, H> {
        let mut words = [0; 2];
        words[exponent / 64 % 2] = 1 << (exponent % 64);
        let mut monomial = self.zero();
        monomial[exponent / 128] = self.kernel.splat(words);
        monomial
    }
}

impl<P: Polynomial, K: Kernel, const H: usize> Field for Binary<P, K, H> {
    type Element = Element<K, H>;
    type Mask = K::Mask;

    #[inline(always)]
    fn zero(&self) -> Self::Element {
        [self.kernel.zero(); H]
    }

    #[inline(always)]
    fn one(&self) -> Self::Element {
        let mut one = self.zero();
        one[0] = self.kernel.splat([1, 0]);
        one
    }

    #[inline(always)]
    fn add(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        let mut sum = *a;
        unroll!(for i in 0..H {
            sum[i] = self.kernel.xor(a[i], b[i]);
        });
        sum
    }

    #[inline(always)]
    fn sub(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.add(a, b)
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.kernel.mul::<P, H>([a, b])
    }

    #[inline(always)]
    fn square(&self, a: &Self::Element) -> Self::Element {
        self.kernel.square::<P, H>(a)
    }

    #[inline(always)]
    fn mul_pair(&self, first: Factors<Self>, second: Factors<Self>) -> [Self::Element; 2] {
        self.kernel.mul_pair::<P, H>(first, second)
    }

    #[inline(always)]
    fn square_pair(&self, a: &Self::Element, b: &Self::Element) -> [Self::Element; 2] {
        self.kernel.square_pair::<P, H>(a, b)
    }

    #[inline(never)]
    fn square_times(&self, a: &Self::Element, count: usize) -> Self::Element {
        let run = (0..3).find(|run| count == (P::DEGREE - 1) >> (run + 1));
        match run {
            Some(run) if Self::SERIAL && count >= SHORTEST_MAPPED_RUN => {
                self.apply(&P::maps().runs[run], a, &|images| match images {
                    [] => self.one(),
                    [_] => self.square_repeatedly(&self.monomial(1), count),
                    [_, first, ..] => self.mul(first, &images[images.len() - 1]),
                })
            }
            _ => self.square_repeatedly(a, count),
        }
    }

    #[inline(never)]
    fn invert(&self, a: &Self::Element) -> Self::Element {
        itoh_tsujii(self, a)
    }

    #[inline(always)]
    fn is_zero(&self, a: &Self::Element) -> K::Mask {
        self.enter(
            #[inline(always)]
            || {
                let (k, a) = (self.kernel, wide::canonical::<K, P, H>(self.kernel, a));
                let mut any = a[0];
                for i in 1..H {
                    any = k.xor(k.xor(any, a[i]), k.and(any, a[i]));
                }
                k.is_zero(any)
            },
        )
    }

    #[inline(always)]
    fn select(&self, mask: K::Mask, yes: &Self::Element, no: &Self::Element) -> Self::Element {
        let (k, mut chosen) = (self.kernel, *no);
        let mask = k.spread(mask);
        unroll!(for i in 0..H {
            chosen[i] = k.xor(no[i], k.and(mask, k.xor(yes[i], no[i])));
        });
        chosen
    }

    #[inline(always)]
    fn enter<R>(&self, formula: impl FnOnce() -> R) -> R {
        self.kernel.enter(formula)
    }
}

impl<P: Polynomial, K: Kernel, const H: usize> BinaryField for Binary<P, K, H> {
    #[inline(always)]
    fn degree(&self) -> usize {
        P::DEGREE
    }

    #[inline(always)]
    fn mul_both(&self, a: &Self::Element, others: Factors<Self>) -> [Self::Element; 2] {
        self.kernel.mul_both::<P, H>(a, others)
    }

    #[inline(always)]
    fn square_three_times(&self, three: [Self::Element; 3], count: usize) -> [Self::Element; 3] {
        self.enter(
            #[inline(always)]
            || self.kernel.square_each::<P, H, 3>(three, count),
        )
    }

    /// The parity of the few bits whose monomials have trace 1.
    fn trace(&self, a: &Self::Element) -> K::Mask {
        let k = self.kernel;
        let traces = P::TRACES.0;
        let mut sum = k.zero();
        for i in 0..H {
            sum = k.xor(sum, k.and(a[i], k.splat([traces[2 * i], traces[2 * i + 1]])));
        }
        sum = k.xor(sum, k.straddle(sum, sum));
        for count in [32, 16, 8, 4, 2, 1] {
            sum = k.xor(sum, k.shr(sum, count));
        }
        !k.is_zero(k.and(sum, k.splat([1, 0])))
    }

    fn half_trace(&self, a: &Self::Element) -> Self::Element {
        if !Self::SERIAL {
            return half_trace_by_squaring(self, a);
        }
        // The half-trace of a square is the square of the half-trace.
        self.apply(&P::maps().half_trace, a, &|images| match images.len() {
            even @ 2.. if even % 2 == 0 => self.square_repeatedly(&images[even / 2], 1),
            exponent => half_trace_by_squaring(self, &self.monomial(exponent)),
        })
    }
}

impl<P: Polynomial, K: SerialKernel, const H: usize> Serial for Binary<P, K, H> {
    fn element(&self, value: &Uint) -> Self::Element {
        debug_assert!(value.shr(P::DEGREE).is_zero().declassify());
        core::array::from_fn(|i| self.kernel.splat([value.0[2 * i], value.0[2 * i + 1]]))
    }

    fn integer(&self, a: &Self::Element) -> Uint {
        let mut value = Uint::ZERO;
        value.0[..2 * H].copy_from_slice(self.words(a).as_flattened());
        value
    }

    #[inline(always)]
    fn scan<const T: usize>(&self, table: &[[Self::Element; T]], index: u32) -> [Self::Element; T] {
        self.kernel.scan(table, index)
    }
}
