//! Turns `curves.json` into Rust.

fn main() {
    curvecraft_build::write_curves();
    curvecraft_build::announce_kernels();
}
