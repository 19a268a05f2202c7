//! The bytes of the basic types. Reading follows the lengths and never looks inside a byte string,
//! so that string may be a secret.

use crate::fault::{Fault, Result};
use alloc::vec::Vec;
use core::cell::Cell;

/// A byte string, after its length.
pub type Bytes<'a> = &'a [u8];
/// A key, a point or a signature. None has over 255 bytes, so TypeScript sends a longer one empty,
/// which is refused as well and costs no copy.
pub type Short<'a> = &'a [u8];
/// Bytes that TypeScript may also give as a string, which it sends as UTF-8.
pub type Text<'a> = &'a [u8];
/// As the result of an operation: all the bytes of its record.
pub type Raw = Vec<u8>;

/// The bytes of a request that are still to be read.
#[derive(Clone)]
pub struct Reader<'a>(Cell<&'a [u8]>);

impl<'a> Reader<'a> {
    /// At the start of `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Cell::new(bytes))
    }

    /// The next value.
    pub fn read<T: Wire<'a>>(&self) -> Result<T> {
        T::read(self)
    }

    /// All that is left.
    pub fn rest(&self) -> &'a [u8] {
        self.0.get()
    }

    fn take(&self, count: usize) -> Result<&'a [u8]> {
        let (taken, rest) = self.rest().split_at_checked(count).ok_or(Fault::BadRequest)?;
        self.0.set(rest);
        Ok(taken)
    }
}

/// A type that requests or answers hold.
pub trait Wire<'a>: Sized {
    /// The next value, or [`Fault::BadRequest`].
    fn read(reader: &Reader<'a>) -> Result<Self>;
    /// Appends the value.
    fn write(&self, out: &mut Vec<u8>);

    /// The bytes of the value alone.
    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes);
        bytes
    }
}

impl Wire<'_> for u8 {
    fn read(reader: &Reader) -> Result<Self> {
        Ok(reader.take(1)?[0])
    }

    fn write(&self, out: &mut Vec<u8>) {
        out.push(*self);
    }
}

/// One byte, which is true unless it is zero.
impl Wire<'_> for bool {
    fn read(reader: &Reader) -> Result<Self> {
        Ok(u8::read(reader)? != 0)
    }

    fn write(&self, out: &mut Vec<u8>) {
        out.push((*self).into());
    }
}

/// Four bytes, the low one first.
macro_rules! in_four_bytes {
    ($($integer:ty),*) => {$(
        impl Wire<'_> for $integer {
            fn read(reader: &Reader) -> Result<Self> {
                let bytes = reader.take(4)?.try_into().or(Err(Fault::BadRequest))?;
                Ok(u32::from_le_bytes(bytes) as Self)
            }

            fn write(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&(*self as u32).to_le_bytes());
            }
        }
    )*};
}
in_four_bytes!(u32, i32, usize);

impl<'a> Wire<'a> for &'a [u8] {
    fn read(reader: &Reader<'a>) -> Result<Self> {
        reader.take(reader.read()?)
    }

    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        out.extend_from_slice(self);
    }
}

impl<'a> Wire<'a> for &'a str {
    fn read(reader: &Reader<'a>) -> Result<Self> {
        str::from_utf8(reader.read()?).or(Err(Fault::BadRequest))
    }

    fn write(&self, out: &mut Vec<u8>) {
        self.as_bytes().write(out);
    }
}

/// Whether there is a value, and then the value.
impl<'a, T: Wire<'a>> Wire<'a> for Option<T> {
    fn read(reader: &Reader<'a>) -> Result<Self> {
        bool::read(reader)?.then(|| reader.read()).transpose()
    }

    fn write(&self, out: &mut Vec<u8>) {
        self.is_some().write(out);
        self.iter().for_each(|value| value.write(out));
    }
}

/// The number of values, and then each. So a `Vec<u8>` is a byte string too.
impl<'a, T: Wire<'a>> Wire<'a> for Vec<T> {
    fn read(reader: &Reader<'a>) -> Result<Self> {
        (0..usize::read(reader)?).map(|_| reader.read()).collect()
    }

    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        self.iter().for_each(|value| value.write(out));
    }
}
