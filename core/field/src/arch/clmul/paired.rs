//! VPCLMULQDQ within one operation. The multiplier is the bottleneck and takes as long for a wide
//! register as for a narrow one, so a formula's independent products go side by side.

use super::vectors::Duo;
use super::{Pclmul, Quad};
use crate::field::arch::{Kernels, avx512::*};
use crate::field::binary::kernel::{Kernel, SerialKernel, Vectors};
use crate::field::binary::{Polynomial, carryless};
use bytemuck::Pod;

/// One lane, whose pairs of products share 256-bit registers.
#[derive(Clone, Copy)]
pub struct Paired {
    narrow: Pclmul,
    quad: Quad,
}

impl Paired {
    /// The kernel, if it may run.
    pub fn new(kernels: Kernels) -> Option<Self> {
        Some(Self { narrow: Pclmul::new(kernels)?, quad: Quad::new(kernels)? })
    }

    /// The four lanes that the same CPU has.
    pub fn quad(self) -> Quad {
        self.quad
    }

    #[inline(always)]
    fn join<const H: usize>(self, a: &[__m128i; H], b: &[__m128i; H]) -> [__m256i; H] {
        let mut joined = [Duo::new(self.quad).zero(); H];
        for i in 0..H {
            // SAFETY: `self` proves AVX.
            joined[i] = unsafe { _mm256_set_m128i(b[i], a[i]) };
        }
        joined
    }

    #[inline(always)]
    fn split<const H: usize>(self, joined: [__m256i; H]) -> [[__m128i; H]; 2] {
        let mut halves = [[self.zero(); H]; 2];
        for i in 0..H {
            // SAFETY: `self` proves AVX2.
            unsafe {
                halves[0][i] = _mm256_castsi256_si128(joined[i]);
                halves[1][i] = _mm256_extracti128_si256::<1>(joined[i]);
            }
        }
        halves
    }
}

impl Kernel for Paired {
    #[inline(always)]
    fn mul<P: Polynomial, const H: usize>(self, [a, b]: [&[__m128i; H]; 2]) -> [__m128i; H] {
        self.enter(
            #[inline(always)]
            || carryless::mul::<_, P, H>(self.narrow, [a, b]),
        )
    }

    #[inline(always)]
    fn square<P: Polynomial, const H: usize>(self, a: &[__m128i; H]) -> [__m128i; H] {
        self.enter(
            #[inline(always)]
            || carryless::square::<_, P, H>(self.narrow, a),
        )
    }

    #[inline(always)]
    fn mul_pair<P: Polynomial, const H: usize>(
        self,
        [a, b]: [&[__m128i; H]; 2],
        [c, d]: [&[__m128i; H]; 2],
    ) -> [[__m128i; H]; 2] {
        let (left, right) = (self.join(a, c), self.join(b, d));
        self.split(Duo::new(self.quad).mul::<P, H>([&left, &right]))
    }

    #[inline(always)]
    fn square_pair<P: Polynomial, const H: usize>(
        self,
        a: &[__m128i; H],
        b: &[__m128i; H],
    ) -> [[__m128i; H]; 2] {
        self.split(Duo::new(self.quad).square::<P, H>(&self.join(a, b)))
    }

    #[inline(always)]
    fn square_each<P: Polynomial, const H: usize, const N: usize>(
        self,
        mut elements: [[__m128i; H]; N],
        count: usize,
    ) -> [[__m128i; H]; N] {
        if N == 1 {
            for _ in 0..count {
                elements[0] = carryless::square::<_, P, H>(self.narrow, &elements[0]);
            }
            return elements;
        }
        let mut lanes = [self.quad.zero(); H];
        for i in 0..H {
            // SAFETY: `self` proves AVX-512.
            lanes[i] = unsafe {
                let low = _mm256_set_m128i(elements[1 % N][i], elements[0][i]);
                _mm512_inserti64x2::<2>(_mm512_zextsi256_si512(low), elements[N - 1][i])
            };
        }
        for _ in 0..count {
            lanes = carryless::square::<_, P, H>(self.quad, &lanes);
        }
        for i in 0..H {
            let vectors: [__m128i; 4] = bytemuck::cast(lanes[i]);
            for lane in 0..N {
                elements[lane][i] = vectors[lane];
            }
        }
        elements
    }
}

impl SerialKernel for Paired {
    const NAMES: &'static [&'static str] = &["pclmulqdq", "vpclmulqdq"];

    #[inline(always)]
    fn scan<T: Pod>(self, table: &[T], index: u32) -> T {
        self.narrow.scan(table, index)
    }
}
