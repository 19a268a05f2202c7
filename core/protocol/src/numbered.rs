//! Enums whose values are numbers in requests and answers.
//!
//! `scripts/build/protocol.js` finds each use of [`numbered!`] and writes its constants for
//! TypeScript, so no number is stated twice.

/// An enum that [`numbered!`] declared.
pub trait Numbered: Copy + 'static {
    /// Every value, each at its number.
    const ALL: &[Self];

    /// The value with this number.
    fn numbered(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number)).copied()
    }
}

/// Declares an enum, whose name no other may share, and makes it [`Numbered`].
#[macro_export]
macro_rules! numbered {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $value:ident),+ $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs, reason = "a value that its name explains needs none")]
        pub enum $name {
            $($(#[$doc])* $value),+
        }

        impl $crate::numbered::Numbered for $name {
            const ALL: &[Self] = &[$(Self::$value),+];
        }
    };
}
pub use numbered;
