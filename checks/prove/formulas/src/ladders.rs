//! The claims about the ladders' steps, and about the points that they recover.

use crate::algebra::Symbol;
use crate::law::{Law, Point};
use crate::meaning::Meaning;
use crate::symbols::Symbols;
use crate::systems::binary_curve;
use curvecraft_field::{Choice, Field, binary::Constant, prime::Small};
use curvecraft_point::{Projective, binary::ladder::Ladder, montgomery};
use curvecraft_point::{edwards::montgomery::Montgomery, prime::co_z};

/// A step of the co-Z ladder is right unless it gives Z = 0, and does so only if 2R or R ± S is infinity,
/// or 2S is.
pub fn co_z(f: Symbols) -> bool {
    let (law, meaning) = (Law::prime(f, "a"), Meaning::Powers(2, 3));
    let [(r, left), (s, right)] = [1, 2].map(|number| {
        let ([x, y], z) = (law.point(number), f.nonzero(&format!("z({number})")));
        (Some([x, y]), Projective { x: f.product(&[x, z, z]), y: f.product(&[y, z, z, z]), z })
    });
    let shared = co_z::share(&f, [&left, &right]);
    let [twice, sum] = co_z::step(&f, shared.each_ref());
    if f.vanishes(twice.z) {
        return f.vanishes(f.of("y(1) * y(2) * (x(1) - x(2))"));
    }
    meaning.holds(law, &twice.into(), law.add(r, r))
        && meaning.holds(law, &sum.into(), law.add(r, s))
}

/// Any two points whose difference is finite, as (X : Z), and that difference.
fn rungs(law: Law) -> ([Point; 2], [[Symbol; 2]; 2], [Symbol; 2]) {
    let (f, points) = (law.f, [1, 2].map(|number| law.any_point(number)));
    let difference = law.add(points[1], law.negate(points[0]));
    f.provided(difference.is_some());
    let rungs = [0, 1].map(|i| {
        let z = f.nonzero(&format!("z({})", i + 1));
        points[i].map_or([z, f.zero()], |[x, _]| [f.mul(&x, &z), z])
    });
    (points, rungs, difference.expect("a finite point"))
}

fn is_x_of(f: Symbols, [x, z]: [Symbol; 2], p: Point) -> bool {
    match p {
        None => f.vanishes(z) && !f.vanishes(x),
        Some([expected, _]) => !f.vanishes(z) && f.same(x, f.mul(&expected, &z)),
    }
}

/// A step of Montgomery's ladder, unless the difference is (0, 0).
pub fn montgomery_step(f: Symbols) -> bool {
    let law = Law::montgomery(f);
    let ([r, s], rungs, [u, _]) = rungs(law);
    f.provided(!f.vanishes(u));
    let (turns, a24) = (f.either(), Small { word: 0, element: f.of("(a + 2)/4") });
    let [twice, sum] = montgomery::step(&f, &a24, &u, &rungs, Choice::from_bit(turns.into()));
    let doubled = if turns { s } else { r };
    is_x_of(f, sum, law.add(r, s)) && is_x_of(f, twice, law.add(doubled, doubled))
}

/// Both forms of a step of the binary ladder.
pub fn binary_step(f: Symbols) -> bool {
    let (law, curve) = binary_curve(f);
    let ([r, s], rungs, [x, _]) = rungs(law);
    let (ladder, rungs) = (Ladder { field: f, b: curve.b }, rungs.map(Into::into));
    let [twice, sum] = match curve.sqrt_b {
        Constant::General(root) if f.either() => ladder.step_with_root(&root, &x, &rungs),
        _ => ladder.step(&x, &rungs),
    };
    is_x_of(f, sum.into(), law.add(r, s)) && is_x_of(f, twice.into(), law.add(r, r))
}

/// The y that the binary ladder recovers, unless the base has order 2.
pub fn binary_recovery(f: Symbols) -> bool {
    let (law, curve) = binary_curve(f);
    let ([r, _], rungs, base) = rungs(law);
    f.provided(!f.vanishes(base[0]));
    let found = Ladder { field: f, b: curve.b }.recover(&base, &rungs.map(Into::into));
    Meaning::Powers(1, 2).holds(law, &found.into(), r)
}

/// The Edwards point (u/v, (u − 1)/(u + 1)) that is recovered from Montgomery's ladder, with B = b².
/// Where that map has a pole, a complete curve has no point.
pub fn edwards_recovery(f: Symbols) -> bool {
    let (law, root, one) = (Law::montgomery(f), f.nonzero("b"), f.one());
    let ([r, _], rungs, [base_u, base_v]) = rungs(law);
    f.provided(!f.vanishes(base_v));
    let expected = r.map_or([f.zero(), one], |[u, v]| {
        f.provided(f.vanishes(u) || !f.vanishes(f.mul(&v, &f.add(&u, &one))));
        [f.over(f.mul(&u, &root), v), f.over(f.sub(&u, &one), f.add(&u, &one))]
    });
    let a24 = Small { word: 0, element: f.of("(a + 2)/4") };
    let curve = Montgomery { field: f, a24, b: f.square(&root) };
    let found = curve.recover(&[base_u, f.over(base_v, root)], &rungs);
    Meaning::Powers(1, 1).holds(law, &found.into(), Some(expected))
}
