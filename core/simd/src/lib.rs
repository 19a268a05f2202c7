//! Carries the C kernels of this folder to the linker. `curvecraft_field::arch` declares them.

#![no_std]
