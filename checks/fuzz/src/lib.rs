//! What the fuzz targets share.

use curvecraft_core::curves::{self, Tuned, named};
use curvecraft_core::field::arch::Kernels;
use std::sync::LazyLock;

/// The portable kernels, the CPU's without AVX-512, and all the CPU's.
pub fn kernel_sets() -> [Kernels; 3] {
    let all = Kernels::detect();
    [Kernels::PORTABLE, all.held_to("avx2"), all]
}

/// The curve that any byte chooses, on each of the [`kernel_sets`].
pub fn twins(choice: u8) -> &'static [Tuned; 3] {
    static OPENED: LazyLock<Vec<[Tuned; 3]>> = LazyLock::new(|| {
        let open = |index| {
            let [a, b, c] =
                kernel_sets().map(|kernels| curves::open(index, kernels, Some(&[7; 32])));
            Some([a?, b?, c?])
        };
        (0..named::COUNT).filter_map(open).collect()
    });
    &OPENED[usize::from(choice) % OPENED.len()]
}

/// `bytes` over and over, or zeros, up to `length`. Short inputs so give long runs of one byte,
/// and reach past checks of length.
pub fn stretch(bytes: &[u8], length: usize) -> Vec<u8> {
    let mut stretched: Vec<u8> = bytes.iter().copied().cycle().take(length).collect();
    stretched.resize(length, 0);
    stretched
}
