//! A shorthand for the kernels whose methods are single instructions.

/// Methods whose bodies need the CPU features that `self` proves.
macro_rules! proven {
    ($(fn $name:ident($self:ident $(, $argument:ident: $type:ty)*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name($self $(, $argument: $type)*) -> $result {
            // SAFETY: a value of this type is only made once its CPU features have been detected.
            unsafe { $body }
        }
    )*};
}

pub(super) use proven;
