//! The list of schemes.

use crate::fault::Fault;
use crate::numbered::{Numbered, numbered};
use crate::scheme::call::{Answer, Call};

/// An operation of some scheme.
pub trait Operation: Numbered {
    /// The numbers of its scheme and of itself.
    fn numbers(self) -> [u8; 2];
}

/// Gives each scheme its number, and links it if a curve of this build runs it: see `build/main.rs`.
macro_rules! schemes {
    ($($scheme:ident => $module:ident::$operation:ident if $linked:meta,)*) => {
        numbered! {
            /// A module of [`scheme`](crate::scheme).
            Scheme { $($scheme),* }
        }

        $(impl Operation for crate::scheme::$module::$operation {
            fn numbers(self) -> [u8; 2] {
                [Scheme::$scheme as u8, self as u8]
            }
        })*

        pub(super) fn serve(scheme: Scheme, operation: u8, call: &Call) -> Answer {
            match scheme {
                $(Scheme::$scheme if const { cfg!(any(test, $linked)) } => {
                    let operation = Numbered::numbered(operation).ok_or(Fault::BadRequest)?;
                    crate::scheme::$module::serve(operation, call)
                })*
                _ => Err(Fault::Closed),
            }
        }
    };
}

schemes! {
    Setup => setup::SetupOperation if all(),
    Keypair => keypair::KeypairOperation if scheme = "keypair",
    Ecdh => ecdh::EcdhOperation if scheme = "ecdh",
    Group => group::GroupOperation if scheme = "group",
    Dsa => dsa::DsaOperation if any(scheme = "ecdsa", scheme = "sm2"),
    Ecdsa => ecdsa::EcdsaOperation if scheme = "ecdsa",
    Sm2 => sm2::Sm2Operation if scheme = "sm2",
    Sm2Encryption => sm2_encryption::Sm2EncryptionOperation if scheme = "sm2-encryption",
    Schnorr => schnorr::SchnorrOperation if scheme = "schnorr",
    Ed25519 => ed25519::Ed25519Operation if scheme = "ed25519",
    X25519 => x25519::X25519Operation if scheme = "x25519",
}
