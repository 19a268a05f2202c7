//! Loops over limbs that are sure to be unrolled.

/// `for $i in 0..$count`, written out, for a constant count of at most 20.
///
/// The compiler unrolls an inner loop over limbs by itself, but not the outer one, and only when
/// both are gone do limbs live in registers and the zero digits of a prime drop out.
#[macro_export]
macro_rules! unroll {
    (for $i:ident in 0..$count:ident $body:block) => {
        const { assert!($count <= 20) };
        $crate::unroll!($i, $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19)
    };
    ($i:ident, $count:ident, $body:block, $($index:literal)*) => {
        $(if const { $index < $count } {
            let $i: usize = core::convert::identity($index);
            $body
        })*
    };
}
pub use unroll;
