//! Scalars: the integers modulo a group's order n.
//!
//! A [`Scalar`] is always below n, because only an [`Order`] makes one. It is secret unless its type
//! says [`Public`], and only then can it be compared or given to a function that may leak.

use crate::field::{Choice, Uint, prime::Modulus};
use alloc::vec::Vec;
use core::{marker::PhantomData, ops::Deref};

/// Marks a scalar that must steer nothing.
#[derive(Clone, Copy)]
pub enum Secret {}
/// Marks a scalar that anyone may know.
#[derive(Clone, Copy)]
pub enum Public {}

/// An integer in [0, n − 1].
#[derive(Clone, Copy)]
pub struct Scalar<S = Secret>(Uint, PhantomData<S>);

/// A scalar that may leak.
pub type PublicScalar = Scalar<Public>;

/// An integer in [1, n − 1]: a secret key or a nonce.
#[derive(Clone, Copy)]
pub struct NonZero(Scalar);

impl<S> Scalar<S> {
    /// Zero.
    pub const ZERO: Self = Self::new(Uint::ZERO);
    /// One.
    pub const ONE: Self = Self::new(Uint::ONE);

    const fn new(value: Uint) -> Self {
        Self(value, PhantomData)
    }

    /// Its value, for the layers below.
    pub fn integer(&self) -> &Uint {
        &self.0
    }

    /// Whether it is zero.
    pub fn is_zero(&self) -> Choice {
        self.0.is_zero()
    }

    /// `yes` if `choice` is true, else `no`.
    pub fn select(choice: Choice, yes: &Self, no: &Self) -> Self {
        Self::new(Uint::select(choice, &yes.0, &no.0))
    }
}

impl Scalar {
    /// Gives up the secret. Say beside the call why it is public.
    pub fn declassify(&self) -> PublicScalar {
        Scalar::new(self.0.declassify())
    }
}

impl PublicScalar {
    /// The same value, to compute with secrets.
    pub fn classify(&self) -> Scalar {
        Scalar::new(self.0)
    }
}

impl PartialEq for PublicScalar {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&other.0).declassify()
    }
}

impl NonZero {
    /// `k`, unless it is zero. The caller is told which, as no key or nonce in use is zero.
    #[inline(never)]
    pub fn new(k: Scalar) -> Option<Self> {
        (!k.is_zero()).declassify().then_some(Self(k))
    }
}

impl Deref for NonZero {
    type Target = Scalar;

    fn deref(&self) -> &Scalar {
        &self.0
    }
}

/// The prime order n of a group, and the arithmetic of its scalars.
#[derive(Clone)]
pub struct Order(Modulus);

impl Order {
    /// For an odd prime n.
    pub const fn new(n: &Uint) -> Self {
        Self(Modulus::new(n))
    }

    /// The same arithmetic on plain integers.
    pub fn modulus(&self) -> &Modulus {
        &self.0
    }

    /// The length of n in bits.
    pub fn bits(&self) -> usize {
        self.0.bits()
    }

    /// The length of a scalar in bytes.
    pub fn bytes(&self) -> usize {
        self.bits().div_ceil(8)
    }

    /// `value`, if it is below n. The caller is told whether it is, as every scalar in use is.
    #[inline(never)]
    pub fn scalar<S>(&self, value: &Uint) -> Option<Scalar<S>> {
        value.is_below(self.0.value()).declassify().then_some(Scalar::new(*value))
    }

    /// `value` modulo n, for one of at most `bits` bits.
    pub fn reduce<S>(&self, value: &Uint, bits: usize) -> Scalar<S> {
        Scalar::new(self.0.reduce(value, bits))
    }

    /// A big-endian number of any length, modulo n.
    pub fn reduce_bytes<S>(&self, bytes: &[u8]) -> Scalar<S> {
        Scalar::new(self.0.reduce_bytes(bytes))
    }

    /// Appends a scalar, big-endian and as long as n.
    pub fn encode<S>(&self, k: &Scalar<S>, out: &mut Vec<u8>) {
        k.0.push_be_bytes(self.bytes(), out);
    }

    /// a + b.
    pub fn add<S>(&self, a: &Scalar<S>, b: &Scalar<S>) -> Scalar<S> {
        Scalar::new(self.0.add(&a.0, &b.0))
    }

    /// a − b.
    pub fn sub<S>(&self, a: &Scalar<S>, b: &Scalar<S>) -> Scalar<S> {
        Scalar::new(self.0.sub(&a.0, &b.0))
    }

    /// −a.
    pub fn negate<S>(&self, a: &Scalar<S>) -> Scalar<S> {
        Scalar::new(self.0.negate(&a.0))
    }

    /// a·b.
    pub fn mul<S>(&self, a: &Scalar<S>, b: &Scalar<S>) -> Scalar<S> {
        Scalar::new(self.0.mul(&a.0, &b.0))
    }

    /// 1/a.
    pub fn invert(&self, a: &NonZero) -> Scalar {
        Scalar::new(self.0.divide(&Uint::ONE, a.integer()))
    }

    /// 1/a, and zero for zero, in a time that depends on it.
    pub fn invert_public(&self, a: &PublicScalar) -> PublicScalar {
        Scalar::new(self.0.divide_vartime(&Uint::ONE, &a.0))
    }
}

/// [`Secret`] or [`Public`].
pub trait Mark: Copy {
    /// Which of them it is.
    const IS_SECRET: bool;
}

impl Mark for Secret {
    const IS_SECRET: bool = true;
}

impl Mark for Public {
    const IS_SECRET: bool = false;
}

impl dyn super::Sec1Group + '_ {
    /// The inverses of `scalars`, none of which is zero, at one inversion for all.
    pub fn inverses<S: Mark>(&self, scalars: impl Iterator<Item = Scalar<S>>) -> Vec<Scalar<S>> {
        let mut integers: Vec<_> = scalars.map(|k| k.0).collect();
        match S::IS_SECRET {
            true => self.invert_each(&mut integers),
            false => self.invert_each_vartime(&mut integers),
        }
        integers.into_iter().map(Scalar::new).collect()
    }
}
