use zeroize::zeroize_stack;

/// Runs `work`, then zeroes the stack that it used: `SHALLOW` bytes if `is_shallow` says so of its
/// result, else `DEEP`. Wiping takes about 12 ns a kilobyte, which the quickest signatures would
/// feel at the greater depth.
///
/// `js/test/package/stack.test.js` fails if a call goes deeper than it is wiped.
pub fn on_wiped_stack<const SHALLOW: usize, const DEEP: usize, T>(
    work: impl FnOnce() -> T,
    is_shallow: impl FnOnce(&T) -> bool,
) -> T {
    let result = below(work);
    if is_shallow(&result) {
        zeroize_stack::<SHALLOW>()
    } else {
        zeroize_stack::<DEEP>()
    }
    result
}

/// Keeps the variables of `work` out of the caller's frame, which is not wiped.
#[inline(never)]
fn below<T>(work: impl FnOnce() -> T) -> T {
    work()
}
