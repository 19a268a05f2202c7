use core::alloc::{GlobalAlloc, Layout};
use core::slice;
use zeroize::optimization_barrier;

/// An allocator that zeroes each block before it hands it back to `A`.
///
/// It leaves `realloc` to the default, which moves the block and frees the old one here.
pub struct Wiping<A>(pub A);

// SAFETY: every block comes from `A` and goes back to it with the same layout.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Wiping<A> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: `A` asks of its caller what we ask of ours.
        unsafe { self.0.alloc(layout) }
    }

    // One copy, not one in each destructor, keeps the modules small.
    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller gives up `layout.size()` bytes at `block`, which came from `A`.
        unsafe {
            block.write_bytes(0, layout.size());
            optimization_barrier(slice::from_raw_parts(block, layout.size()));
            self.0.dealloc(block, layout);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{alloc::System, cell::RefCell};

    /// Keeps what each block held when it was freed.
    #[derive(Default)]
    struct Spy(RefCell<Vec<Vec<u8>>>);

    // SAFETY: it passes every call on to `System`.
    unsafe impl GlobalAlloc for Spy {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            // SAFETY: as for our caller.
            unsafe { System.alloc(layout) }
        }

        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            // SAFETY: as for our caller, who has also written the whole block.
            unsafe {
                let held = slice::from_raw_parts(block, layout.size());
                self.0.borrow_mut().push(held.to_vec());
                System.dealloc(block, layout);
            }
        }
    }

    #[test]
    fn zeroes_a_block_that_grows_and_one_that_is_freed() {
        let heap = Wiping(Spy::default());
        // SAFETY: each block is used within its layout and freed once.
        unsafe {
            let small = heap.alloc(Layout::new::<[u8; 33]>());
            small.write_bytes(0xa5, 33);
            let large = heap.realloc(small, Layout::new::<[u8; 33]>(), 500);
            assert_eq!(slice::from_raw_parts(large, 33), [0xa5; 33]);
            heap.dealloc(large, Layout::new::<[u8; 500]>());
        }
        assert_eq!(heap.0.0.take(), [vec![0; 33], vec![0; 500]]);
    }
}
