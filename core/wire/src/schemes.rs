//! The list of schemes.

use super::Contents;
use crate::fault::Fault;
use crate::protocol::{Reader, Scheme};
use crate::scheme::call::{Answer, Call};

const fn has(schemes: &[Scheme], wanted: Scheme) -> bool {
    match schemes {
        [] => false,
        [first, rest @ ..] => *first as u8 == wanted as u8 || has(rest, wanted),
    }
}

/// Gives each scheme its module, which is linked if the binary has that scheme.
macro_rules! schemes {
    ($($scheme:ident => $module:ident,)*) => {
        /// Carries out the operation that `reader` has come to.
        pub(super) fn serve<'a, C: Contents>(reader: &Reader<'a>, call: &Call<'a>) -> Answer {
            match reader.read()? {
                $(Scheme::$scheme if const { has(C::SCHEMES, Scheme::$scheme) } => {
                    crate::scheme::$module::serve(reader.read()?, call)
                })*
                _ => Err(Fault::Closed),
            }
        }
    };
}

schemes! {
    Setup => setup,
    Keypair => keypair,
    Ecdh => ecdh,
    Group => group,
    Oprf => oprf,
    Dsa => dsa,
    Ecdsa => ecdsa,
    Sm2 => sm2,
    Sm2Encryption => sm2_encryption,
    Sm2Exchange => sm2_exchange,
    Schnorr => schnorr,
    Eddsa => eddsa,
    Xdh => xdh,
}
