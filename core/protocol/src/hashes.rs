//! The table of the hashes that a request can name.

use crate::declare::protocol;

/// Gives the macro `$then` a row for each hash: the crate of RustCrypto that has it, its name there
/// and here, and the length of its digests.
#[macro_export]
macro_rules! with_hashes {
    ($then:ident) => {
        $then! {
            sha1::Sha1 20,
            sha2::Sha224 28,
            sha2::Sha256 32,
            sha2::Sha384 48,
            sha2::Sha512 64,
            sm3::Sm3 32,
        }
    };
}

macro_rules! declare_hashes {
    ($($from:ident::$hash:ident $length:literal,)+) => {
        protocol! {
            /// A hash function.
            choice Hash { $($hash),+ }
        }

        impl Hash {
            /// The length of its digests in bytes.
            pub const fn length(self) -> usize {
                [$($length),+][self as usize]
            }
        }
    };
}

with_hashes!(declare_hashes);
