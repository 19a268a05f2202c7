//! The list of schemes.

use super::Contents;
use crate::fault::Fault;
use crate::numbered::{Numbered, numbered};
use crate::scheme::call::{Answer, Call};

/// An operation of some scheme.
pub trait Operation: Numbered {
    /// The numbers of its scheme and of itself.
    fn numbers(self) -> [u8; 2];
}

const fn has(schemes: &[Scheme], wanted: Scheme) -> bool {
    match schemes {
        [] => false,
        [first, rest @ ..] => *first as u8 == wanted as u8 || has(rest, wanted),
    }
}

/// Gives each scheme its number, and links it if the binary has it.
macro_rules! schemes {
    ($($scheme:ident => $module:ident::$operation:ident,)*) => {
        numbered! {
            /// A module of [`scheme`](crate::scheme).
            Scheme { $($scheme),* }
        }

        $(impl Operation for crate::scheme::$module::$operation {
            fn numbers(self) -> [u8; 2] {
                [Scheme::$scheme as u8, self as u8]
            }
        })*

        pub(super) fn serve<C: Contents>(scheme: Scheme, operation: u8, call: &Call) -> Answer {
            match scheme {
                $(Scheme::$scheme if const { has(C::SCHEMES, Scheme::$scheme) } => {
                    let operation = Numbered::numbered(operation).ok_or(Fault::BadRequest)?;
                    crate::scheme::$module::serve(operation, call)
                })*
                _ => Err(Fault::Closed),
            }
        }
    };
}

schemes! {
    Setup => setup::SetupOperation,
    Keypair => keypair::KeypairOperation,
    Ecdh => ecdh::EcdhOperation,
    Group => group::GroupOperation,
    Dsa => dsa::DsaOperation,
    Ecdsa => ecdsa::EcdsaOperation,
    Sm2 => sm2::Sm2Operation,
    Sm2Encryption => sm2_encryption::Sm2EncryptionOperation,
    Schnorr => schnorr::SchnorrOperation,
    Ed25519 => ed25519::Ed25519Operation,
    X25519 => x25519::X25519Operation,
}
