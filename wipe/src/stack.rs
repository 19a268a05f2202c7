use zeroize::zeroize_stack;

/// How far down the stack some work may reach. Wiping takes about 10 ns a kilobyte, which a single
/// signature would feel at the greater depth.
#[derive(Clone, Copy)]
pub enum Depth {
    /// One operation on a tuned path.
    Single,
    /// Anything else. The greatest need is a table of points in vector lanes.
    Any,
}

const SINGLE_BYTES: usize = 16 << 10;
const ANY_BYTES: usize = 192 << 10;

/// Runs `work`, then zeroes the stack that it used.
pub fn on_wiped_stack<T>(depth: Depth, work: impl FnOnce() -> T) -> T {
    let result = below(work);
    match depth {
        Depth::Single => zeroize_stack::<SINGLE_BYTES>(),
        Depth::Any => zeroize_stack::<ANY_BYTES>(),
    }
    result
}

/// Keeps the variables of `work` out of the caller's frame, which is not wiped.
#[inline(never)]
fn below<T>(work: impl FnOnce() -> T) -> T {
    work()
}
