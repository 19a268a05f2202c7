//! What the optimiser and the constant-time checks are told about secrets.

/// Returns `word`, of which the optimiser then knows nothing, so that it cannot turn a mask back
/// into a branch.
#[inline(always)]
pub fn opaque(mut word: u64) -> u64 {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    // SAFETY: the block holds no instruction.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    {
        static ZERO: u64 = 0;
        // SAFETY: a static is valid for reads.
        word ^= unsafe { core::ptr::read_volatile(&ZERO) };
    }
    word
}

/// Returns `word`, which the constant-time checks then take for public.
#[inline(always)]
pub fn declassify(word: u64) -> u64 {
    #[cfg(all(feature = "valgrind", target_arch = "x86_64"))]
    let word = {
        let mut bytes = word.to_ne_bytes();
        memcheck(MAKE_DEFINED, &mut bytes);
        u64::from_ne_bytes(bytes)
    };
    // The proof of constant time finds this cell by its first value, in the module that ships.
    #[cfg(all(target_arch = "wasm32", not(target_feature = "atomics")))]
    let word = {
        static mut CELL: u64 = u64::from_le_bytes(*b"(public)");
        let cell = &raw mut CELL;
        // SAFETY: a module without atomics has one thread.
        unsafe {
            cell.write_volatile(word);
            cell.read_volatile()
        }
    };
    word
}

/// Marks `bytes` as secret: valgrind then reports any branch or address that depends on them.
#[cfg(feature = "valgrind")]
pub fn classify(bytes: &mut [u8]) {
    memcheck(MAKE_UNDEFINED, bytes);
}

#[cfg(feature = "valgrind")]
const MAKE_UNDEFINED: usize = 0x4d43_0001;
#[cfg(feature = "valgrind")]
const MAKE_DEFINED: usize = 0x4d43_0002;

/// Makes one of Memcheck's client requests about `bytes`.
#[cfg(feature = "valgrind")]
fn memcheck(request: usize, bytes: &mut [u8]) {
    let arguments = [request, bytes.as_mut_ptr() as usize, bytes.len(), 0, 0, 0];
    // SAFETY: the rotations add up to two whole turns, so a real CPU does nothing. Valgrind
    // recognises them, reads the six words behind rax and answers in rdx.
    unsafe {
        core::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(), inout("rdx") 0usize => _, options(nostack),
        );
    }
}
