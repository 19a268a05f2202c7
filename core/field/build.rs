//! Tells the fields whether they have the C kernels.

fn main() {
    curvecraft_build::announce_kernels();
}
