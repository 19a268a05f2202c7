//! The Montgomery curve v² = u³ + Au² + u that goes with an Edwards curve: RFC 7748, section 4.

use super::Params;
use crate::field::{Field, Serial, Uint};
use crate::point::twisted::Fractions;

/// Whether it is the curve at the end of an isogeny of degree 4, as curve448 is to edwards448. That
/// is taken where a = 1, and otherwise the birationally equivalent one.
pub fn is_isogenous(params: &Params) -> bool {
    params.a.equals(&Uint::ONE).declassify()
}

/// Its A, which is 2 − 4d on an isogenous curve, and else 2(a + d)/(a − d).
pub fn coefficient<F: Serial>(f: &F, params: &Params) -> F::Element {
    let [a, d] = [&params.a, &params.b].map(|c| f.element(c));
    let half = match is_isogenous(params) {
        true => f.sub(&a, &f.add(&d, &d)),
        false => f.mul(&f.add(&a, &d), &f.invert_vartime(&f.sub(&a, &d))),
    };
    f.add(&half, &half)
}

/// The u of the Edwards point (X : Y : Z) as a fraction: y²/x², or else (1 + y)/(1 − y).
pub fn u_of<F: Field>(f: &F, params: &Params, [x, y, z]: [&F::Element; 3]) -> [F::Element; 2] {
    match is_isogenous(params) {
        true => [f.square(y), f.square(x)],
        false => [f.add(z, y), f.sub(z, y)],
    }
}

/// The way back from the point (n/d, v) of an isogenous curve. There and back multiplies by 4.
pub fn dual_isogeny<F: Field>(f: &F, [n, d, v]: [&F::Element; 3]) -> Fractions<F::Element> {
    let twice = |a: &F::Element| f.add(a, a);
    let (nn, dd) = (f.square(n), f.square(d));
    let (m, w) = (f.sub(&nn, &dd), twice(&f.mul(v, &dd)));
    let (mm, ww) = (f.square(&m), f.square(&w));
    let last = f.mul(&f.mul(&w, &f.mul(v, d)), &f.add(&nn, &dd));
    Fractions {
        x: [twice(&f.mul(&m, &w)), f.add(&mm, &ww)],
        y: [f.mul(n, &f.sub(&ww, &mm)), f.sub(&f.mul(n, &mm), &last)],
    }
}
