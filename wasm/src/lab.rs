//! The module of the lab.

#![cfg_attr(target_arch = "wasm32", no_std, no_main)]

curvecraft_wasm::module!(|request, _| curvecraft_core::lab::serve(request).into());
