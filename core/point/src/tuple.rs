//! Points as rows of field elements, for code that moves them without knowing their system.

use crate::field::Lanes;

/// A point other than infinity, in the two coordinates that its system has when Z = 1.
pub type Affine<E> = [E; 2];

/// A point in three coordinates. Z = 0 is infinity, whatever the other two are.
#[derive(Clone, Copy, Debug)]
pub struct Projective<E> {
    /// X.
    pub x: E,
    /// Y, or what the system keeps in its place.
    pub y: E,
    /// Z.
    pub z: E,
}

/// A fixed number of elements.
pub trait Tuple<E>: Copy {
    /// The one whose element i is `element(i)`.
    fn from_fn(element: impl FnMut(usize) -> E) -> Self;
    /// Its element i.
    fn get(&self, i: usize) -> &E;
}

/// A tuple that tables hold.
pub trait Entry<E>: Tuple<E> {
    /// [`Lanes::lookup`].
    fn lookup(f: &impl Lanes<Element = E>, table: &[Self], index: impl Fn(usize) -> u32) -> Self;
    /// [`Lanes::lookup_shared`].
    fn lookup_shared(
        f: &impl Lanes<Element = E>,
        table: &[Self],
        index: impl Fn(usize) -> u32,
    ) -> Self;
}

impl<E: Copy> Tuple<E> for Projective<E> {
    #[inline(always)]
    fn from_fn(mut element: impl FnMut(usize) -> E) -> Self {
        Self { x: element(0), y: element(1), z: element(2) }
    }

    #[inline(always)]
    fn get(&self, i: usize) -> &E {
        [&self.x, &self.y, &self.z][i]
    }
}

impl<E: Copy, const K: usize> Tuple<E> for [E; K] {
    #[inline(always)]
    fn from_fn(element: impl FnMut(usize) -> E) -> Self {
        core::array::from_fn(element)
    }

    #[inline(always)]
    fn get(&self, i: usize) -> &E {
        &self[i]
    }
}

impl<E: Copy, const K: usize> Entry<E> for [E; K] {
    #[inline(always)]
    fn lookup(f: &impl Lanes<Element = E>, table: &[Self], index: impl Fn(usize) -> u32) -> Self {
        f.lookup(table, index)
    }

    #[inline(always)]
    fn lookup_shared(
        f: &impl Lanes<Element = E>,
        table: &[Self],
        index: impl Fn(usize) -> u32,
    ) -> Self {
        f.lookup_shared(table, index)
    }
}
