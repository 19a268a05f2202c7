//! `curvecraft-bindgen INPUT.wasm DIRECTORY` writes the finished `module_bg.wasm` and its glue,
//! `module_bg.js`.

mod copies;

use std::{env, error::Error};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [input, directory] = arguments.as_slice() else {
        return Err("usage: curvecraft-bindgen INPUT.wasm DIRECTORY".into());
    };
    // Function names cost a few kilobytes, and only a profiler wants them.
    let keep_names = env::var_os("CURVECRAFT_SYMBOLS").is_some();
    let mut output = Bindgen::new()
        .input_path(input)
        .out_name("module")
        .bundler(true)?
        .typescript(false)
        .remove_name_section(!keep_names)
        .remove_producers_section(true)
        .generate_output()?;
    copies::write_out(output.wasm_mut());
    output.emit(directory)?;
    Ok(())
}
