//! The macro that declares the protocol's types, and the descriptions that it leaves of them.

use crate::{Scheme, Wire};

/// An enum without fields, which takes one byte.
pub trait Numbered: Copy + 'static {
    /// Every value, each at its number.
    const ALL: &[Self];
}

/// The operations of one scheme, each with its settings.
pub trait Operation<'a>: Wire<'a> {
    /// The scheme that carries them out.
    const SCHEME: Scheme;
}

/// The name of each field, and its type as Rust spells it.
pub type Fields = &'static [(&'static str, &'static str)];

/// One operation.
pub struct Signature {
    /// The name of its variant.
    pub name: &'static str,
    /// Its settings.
    pub fields: Fields,
    /// The record of each of its items, or nothing.
    pub item: &'static str,
    /// The type of its results, or nothing.
    pub result: &'static str,
}

/// A declared type, by its name. That of operations is their scheme's.
pub enum Declaration {
    /// The name of each value, and how TypeScript spells it if that is not `like-this`.
    Choice(&'static str, &'static [(&'static str, &'static str)]),
    /// A struct.
    Record(&'static str, Fields),
    /// The operations of the scheme with this number.
    Operations(&'static str, u8, &'static [Signature]),
}

/// Declares types of three kinds, and lists them in `DECLARED`.
///
/// ```text
/// choice Format { Compact, Der }
/// record Term<'a> { point: Short<'a>, scalar: Short<'a> }
/// operations GroupOperation<'a> of Group { Sum { compressed: bool } each Term -> Raw }
/// ```
macro_rules! protocol {
    ($(
        $(#[$about:meta])* $kind:ident $name:ident $(<$life:lifetime>)? $(of $scheme:ident)?
        { $($body:tt)* }
    )*) => {
        $($crate::declare::declare! {
            $kind $name $(<$life>)? $(of $scheme)? [$(#[$about])*] $($body)*
        })*
        pub(crate) const DECLARED: &[$crate::declare::Declaration] = &[$($name::DECLARATION),*];
    };
}

macro_rules! declare {
    (choice $name:ident [$($about:tt)*]
        $($(#[$doc:meta])* $value:ident $(= $spelt:literal)?),+ $(,)?
    ) => {
        $($about)*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs, reason = "a value that its name explains needs none")]
        pub enum $name { $($(#[$doc])* $value),+ }

        impl $name {
            const DECLARATION: $crate::declare::Declaration = $crate::declare::Declaration::Choice(
                stringify!($name),
                &[$((stringify!($value), concat!($($spelt)?))),+],
            );
        }

        impl $crate::Numbered for $name {
            const ALL: &[Self] = &[$(Self::$value),+];
        }

        impl $crate::Wire<'_> for $name {
            fn read(reader: &$crate::Reader) -> $crate::fault::Result<Self> {
                let value = <Self as $crate::Numbered>::ALL.get(usize::from(reader.read::<u8>()?));
                value.copied().ok_or($crate::fault::Fault::BadRequest)
            }

            fn write(&self, out: &mut alloc::vec::Vec<u8>) {
                out.push(*self as u8);
            }
        }
    };

    (record $name:ident $(<$life:lifetime>)? [$($about:tt)*]
        $($(#[$doc:meta])* $field:ident: $type:ty),+ $(,)?
    ) => {
        $($about)*
        #[derive(Clone)]
        #[allow(missing_docs, reason = "a field that its name explains needs none")]
        pub struct $name $(<$life>)? { $($(#[$doc])* pub $field: $type),+ }

        impl $(<$life>)? $name $(<$life>)? {
            const DECLARATION: $crate::declare::Declaration = $crate::declare::Declaration::Record(
                stringify!($name),
                &[$((stringify!($field), stringify!($type))),+],
            );
        }

        impl<'a> $crate::Wire<'a> for $name $(<$life>)? {
            fn read(reader: &$crate::Reader<'a>) -> $crate::fault::Result<Self> {
                Ok(Self { $($field: reader.read()?),+ })
            }

            fn write(&self, out: &mut alloc::vec::Vec<u8>) {
                $($crate::Wire::write(&self.$field, out);)+
            }
        }
    };

    (operations $name:ident $(<$life:lifetime>)? of $scheme:ident [$($about:tt)*] $(
        $(#[$doc:meta])* $operation:ident { $($field:ident: $type:ty),* $(,)? }
        $(each $item:ident)? $(-> $result:ty)?
    ),+ $(,)?) => {
        $($about)*
        #[derive(Clone)]
        #[allow(missing_docs, reason = "a field that its name explains needs none")]
        pub enum $name $(<$life>)? { $($(#[$doc])* $operation { $($field: $type),* }),+ }

        const _: () = {
            enum Number { $($operation),+ }

            impl $(<$life>)? $name $(<$life>)? {
                const DECLARATION: $crate::declare::Declaration =
                    $crate::declare::Declaration::Operations(
                        stringify!($scheme),
                        $crate::Scheme::$scheme as u8,
                        &[$($crate::declare::Signature {
                            name: stringify!($operation),
                            fields: &[$((stringify!($field), stringify!($type))),*],
                            item: stringify!($($item)?),
                            result: stringify!($($result)?),
                        }),+],
                    );
            }

            impl<'a> $crate::Operation<'a> for $name $(<$life>)? {
                const SCHEME: $crate::Scheme = $crate::Scheme::$scheme;
            }

            impl<'a> $crate::Wire<'a> for $name $(<$life>)? {
                fn read(reader: &$crate::Reader<'a>) -> $crate::fault::Result<Self> {
                    match reader.read::<u8>()? {
                        $(number if number == Number::$operation as u8 => {
                            Ok(Self::$operation { $($field: reader.read()?),* })
                        })+
                        _ => Err($crate::fault::Fault::BadRequest),
                    }
                }

                fn write(&self, out: &mut alloc::vec::Vec<u8>) {
                    match self {
                        $(Self::$operation { $($field),* } => {
                            out.push(Number::$operation as u8);
                            $($crate::Wire::write($field, out);)*
                        })+
                    }
                }
            }
        };
    };
}

pub(crate) use {declare, protocol};
