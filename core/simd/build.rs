//! Compiles the C files of this folder.

fn main() {
    curvecraft_build::compile_kernels();
}
