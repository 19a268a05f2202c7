//! The WebAssembly binding. A module holds one service: the curves over one field, the lab or key files.

#![no_std]

extern crate alloc;

#[cfg(target_arch = "wasm32")]
pub mod binding;
#[cfg(target_arch = "wasm32")]
mod heap;

/// Makes a program the module that answers each request and table by the function `$answer`.
#[macro_export]
macro_rules! module {
    ($answer:expr) => {
        extern crate alloc;

        /// The module's one export. The glue copies the arguments in and the answer out.
        #[cfg(target_arch = "wasm32")]
        #[wasm_bindgen::prelude::wasm_bindgen]
        pub fn serve(
            request: &[u8],
            prepared: bool,
            table: alloc::vec::Vec<u8>,
        ) -> alloc::vec::Vec<u8> {
            $crate::binding::serve($answer, request, prepared, table)
        }

        // So that `cargo build --workspace` succeeds on any target.
        #[cfg(not(target_arch = "wasm32"))]
        fn main() {}
    };
}

/// Makes a program the module of each `$curve`, which `$open` opens, with these schemes.
#[macro_export]
macro_rules! curve_module {
    ($($curve:ident: $open:ident),+; $($scheme:ident),*) => {
        $crate::module!({
            use curvecraft_core::curves::{Tuned, moduli, named};
            use curvecraft_core::field::arch::Kernels;
            use curvecraft_core::protocol::Scheme;
            use curvecraft_core::wire::{Contents, serve_only};

            struct Part;

            impl Contents for Part {
                const SCHEMES: &[Scheme] = &[$(Scheme::$scheme),*];

                fn open(number: usize, kernels: Kernels, seed: Option<&[u8; 32]>) -> Option<Tuned> {
                    $(if number == named::$curve.number {
                        return moduli::$open(kernels, seed);
                    })+
                    None
                }
            }

            serve_only::<Part>
        });
    };
}
