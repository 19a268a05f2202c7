use zeroize::zeroize_stack;

/// How far down the stack some work may reach. Wiping takes about 12 ns a kilobyte, which the
/// quickest signatures would feel at the greater depths.
///
/// `js/test/package/stack.once.test.js` fails if a call goes deeper than it is wiped.
#[derive(Clone, Copy)]
pub enum Depth {
    /// 24 KB: one operation, unless it spreads long field elements over vector lanes.
    Shallow,
    /// 64 KB: any one operation on a tuned path.
    Middle,
    /// 192 KB: anything. The greatest need is a batch's table of points in vector lanes.
    Deep,
}

/// Runs `work`, then zeroes the stack that it used.
pub fn on_wiped_stack<T>(depth: Depth, work: impl FnOnce() -> T) -> T {
    let result = below(work);
    match depth {
        Depth::Shallow => zeroize_stack::<{ 24 << 10 }>(),
        Depth::Middle => zeroize_stack::<{ 64 << 10 }>(),
        Depth::Deep => zeroize_stack::<{ 192 << 10 }>(),
    }
    result
}

/// Keeps the variables of `work` out of the caller's frame, which is not wiped.
#[inline(never)]
fn below<T>(work: impl FnOnce() -> T) -> T {
    work()
}
