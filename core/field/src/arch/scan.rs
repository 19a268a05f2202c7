//! Table lookups at a secret index: each reads every entry and keeps one by masking
//! (Gueron and Krasnov, "Fast Prime Field Elliptic Curve Cryptography with 256 Bit Primes").
//!
//! An index past the end gives zeros.

use crate::field::Choice;
use bytemuck::Pod;

/// The scan in plain Rust.
#[inline]
pub fn portable<T: Pod>(table: &[T], index: u32) -> T {
    let mut found = T::zeroed();
    for (i, entry) in table.iter().enumerate() {
        let mask = Choice::is_zero(i as u64 ^ u64::from(index)).mask();
        let (kept, kept_tail) = bytemuck::bytes_of_mut(&mut found).as_chunks_mut::<8>();
        let (words, tail) = bytemuck::bytes_of(entry).as_chunks::<8>();
        for (kept, word) in kept.iter_mut().zip(words) {
            *kept = (u64::from_ne_bytes(*kept) | u64::from_ne_bytes(*word) & mask).to_ne_bytes();
        }
        for (kept, byte) in kept_tail.iter_mut().zip(tail) {
            *kept |= byte & mask as u8;
        }
    }
    found
}

/// The quickest scan that every CPU of the target has.
#[inline(always)]
pub fn baseline<T: Pod>(table: &[T], index: u32) -> T {
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    if (16..=256).contains(&size_of::<T>()) {
        // SAFETY: the target has NEON.
        return unsafe { neon(table, index) };
    }
    portable(table, index)
}

/// The bytes of an entry in its vector j. The last vector may overlap the one before it.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
fn span<T, Vector>(j: usize) -> core::ops::Range<usize> {
    let start = (size_of::<Vector>() * j).min(size_of::<T>().saturating_sub(size_of::<Vector>()));
    start..start + size_of::<Vector>()
}

/// The scan in NEON, for entries of 16 to 256 bytes.
#[cfg(target_arch = "aarch64")]
#[target_feature(enable = "neon")]
fn neon<T: Pod>(table: &[T], index: u32) -> T {
    use core::arch::aarch64::*;
    let (vectors, span) = (size_of::<T>().div_ceil(16), span::<T, uint32x4_t>);
    let mut kept = [vdupq_n_u32(0); 16];
    let mut distance = vdupq_n_u32(index);
    for entry in table {
        let mut mask = vceqzq_u32(distance);
        // SAFETY: the block holds no instruction; it hides that `mask` came from a comparison.
        unsafe { core::arch::asm!("/* {0:v} */", inout(vreg) mask, options(pure, nomem, nostack)) };
        distance = vsubq_u32(distance, vdupq_n_u32(1));
        for j in 0..vectors {
            let vector = bytemuck::pod_read_unaligned(&bytemuck::bytes_of(entry)[span(j)]);
            kept[j] = vbslq_u32(mask, vector, kept[j]);
        }
    }
    let mut found = T::zeroed();
    for j in 0..vectors {
        bytemuck::bytes_of_mut(&mut found)[span(j)].copy_from_slice(bytemuck::bytes_of(&kept[j]));
    }
    found
}

/// The scan in AVX2, for entries of 32 to 256 bytes.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
pub(super) fn avx2<T: Pod>(table: &[T], index: u32) -> T {
    use core::arch::x86_64::*;
    const { assert!(size_of::<T>() >= 32 && size_of::<T>() <= 256) };
    let (vectors, span) = (size_of::<T>().div_ceil(32), span::<T, __m256i>);
    let mut kept = [_mm256_setzero_si256(); 8];
    let mut distance = _mm256_set1_epi32(index as i32);
    for entry in table {
        let mask = super::avx2::hidden(_mm256_cmpeq_epi32(distance, _mm256_setzero_si256()));
        distance = _mm256_sub_epi32(distance, _mm256_set1_epi32(1));
        for j in 0..vectors {
            let vector = bytemuck::pod_read_unaligned(&bytemuck::bytes_of(entry)[span(j)]);
            kept[j] = _mm256_or_si256(kept[j], _mm256_and_si256(vector, mask));
        }
    }
    let mut found = T::zeroed();
    for j in 0..vectors {
        bytemuck::bytes_of_mut(&mut found)[span(j)].copy_from_slice(bytemuck::bytes_of(&kept[j]));
    }
    found
}

/// The scan in WebAssembly SIMD128 (`simd/scan.c`), for entries of at least 16 bytes; or in plain
/// Rust in a build without the C kernels.
#[inline]
pub fn simd128<T: Pod>(table: &[T], index: u32) -> T {
    #[cfg(simd128_kernels)]
    {
        macro_rules! kernels {
            ($($name:ident),*) => {{
                unsafe extern "C" {
                    $(fn $name(to: *mut u8, from: *const u8, size: usize, n: usize, i: u32, at: usize);)*
                }
                [$($name),*]
            }};
        }
        const { assert!(size_of::<T>() >= 16) };
        let (size, mut found) = (size_of::<T>(), core::mem::MaybeUninit::<T>::uninit());
        let mut start = 0;
        while start < size {
            let scan =
                kernels!(scan_1, scan_2, scan_3, scan_4, scan_5)[4.min((size - start - 1) / 16)];
            let (to, from) = (found.as_mut_ptr().cast(), table.as_ptr().cast());
            // SAFETY: the kernel reads within `table`, and writes within an entry.
            unsafe { scan(to, from, size, table.len(), index, start) };
            start += 80;
        }
        // SAFETY: between them, the kernels have written every byte.
        unsafe { found.assume_init() }
    }
    #[cfg(not(simd128_kernels))]
    portable(table, index)
}

#[cfg(test)]
mod tests {
    use crate::testing::Seeded;

    fn check<const WORDS: usize>() {
        let mut seeded = Seeded(WORDS as u64);
        let table: Vec<[u64; WORDS]> =
            (0..64).map(|_| core::array::from_fn(|_| seeded.word())).collect();
        for index in (0..66).chain([u32::MAX]) {
            let expected = table.get(index as usize).copied().unwrap_or([0; WORDS]);
            assert_eq!(super::portable(&table, index), expected);
            assert_eq!(super::baseline(&table, index), expected);
            assert_eq!(super::simd128(&table, index), expected);
            #[cfg(target_arch = "x86_64")]
            if let Some(adx) = super::super::adx::Adx::new(super::super::Kernels::detect()) {
                assert_eq!(crate::field::prime::Words::scan(adx, &table, index), expected);
            }
        }
    }

    #[test]
    fn every_scan_finds_the_entry() {
        check::<4>();
        check::<6>();
        check::<7>();
        check::<8>();
        check::<9>();
        check::<14>();
        check::<19>();
        check::<22>();
    }
}
