//! The module of key files.

#![cfg_attr(target_arch = "wasm32", no_std, no_main)]

curvecraft_wasm::module!(|request, _| curvecraft_core::encoding::keys::serve(request).into());
