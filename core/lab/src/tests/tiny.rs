//! Every system and every multiplier, on every point of some tiny curves.

use super::model::{Model, Small, wide};
use super::{on_context, systems};
use crate::curves::Family::{self, Binary, Edwards, Prime};
use crate::field::{Serial, Uint};
use crate::lab::context::{Context, Setup};
use crate::lab::counts::Tally;
use crate::lab::curve::Curve;
use crate::lab::draws::Draws;
use crate::lab::law::{Law, Raw};
use crate::lab::mul::Walk;
use crate::mul::glv::Endomorphism;
use crate::protocol::Numbered;
use crate::protocol::{Coordinates, Method, Multiplier};

/// Between them they have each kind of a, points of order 2, 3, 4 and 8, groups that are not cyclic,
/// odd and even degrees, and both Koblitz curves.
const MODELS: [Model; 15] = [
    Model::new(Prime, 17, 2, 2),
    Model::new(Prime, 13, 0, 1),
    Model::new(Prime, 23, 1, 1),
    Model::new(Prime, 19, 16, 4),
    Model::new(Prime, 23, 22, 0),
    Model::new(Binary, 0b10011, 0b1000, 0b1001),
    Model::new(Binary, 0b10011, 0, 0b1000),
    Model::new(Binary, 0b1011, 1, 0b10),
    Model::new(Binary, 0b100101, 0, 1),
    Model::new(Binary, 0b1011, 1, 1),
    Model::new(Binary, 0b1000011, 0, 1),
    Model::new(Edwards, 13, 1, 6),
    Model::new(Edwards, 23, 1, 22),
    Model::new(Edwards, 29, 28, 3),
    Model::new(Edwards, 19, 4, 8),
];

fn open(model: &Model) -> Curve {
    let order = model.least_order().unwrap_or_else(|| panic!("{model:?} has no odd order"));
    model.definition(order).check(&Draws::new(b"")).unwrap()
}

/// The number of [`systems`] that a family has for a multiplier.
fn system_count(family: Family, multiplier: Multiplier) -> usize {
    let ladders = usize::from(multiplier == Multiplier::Ladder);
    match family {
        Prime => 8 + ladders,
        Binary => 7,
        Edwards => 4 + ladders,
    }
}

/// P with Z = 1, with another Z, and as a table would keep that.
fn forms(context: &Context, p: Small) -> Vec<Raw> {
    let law = &context.law;
    let neutral = (context.curve.params.family == Edwards).then_some([0, 1]);
    let mut forms = if p.is_none() { vec![law.infinity()] } else { vec![] };
    if let Some(unit) = p.or(neutral).map(|xy| law.read(&wide(xy))) {
        forms.push(unit);
        if context.method.coordinates != Coordinates::Affine {
            let scaled = law.system.rescale(&unit, &law.f.element(&Uint::from_word(3)));
            forms.extend([scaled, law.system.addend(&scaled)]);
        }
    }
    forms
}

#[track_caller]
fn expect(context: &Context, law: &Law, found: &Raw, wanted: Small) {
    let point = law.write(found).filter(|_| !context.curve.is_identity(law, found));
    assert_eq!(point, wanted.map(wide), "{:?} on {:?}", context.method, context.curve.params);
    assert!(law.is_infinite(found) || law.system.contains(found) != Some(false));
}

fn check_law(context: &Context, model: &Model) {
    let (law, points) = (&context.law, model.points());
    let all: Vec<(Small, Raw)> = points
        .iter()
        .flat_map(|&p| forms(context, p).into_iter().map(move |form| (p, form)))
        .collect();
    // A result is doubled and added to again, which needs all that it keeps beside X, Y and Z.
    let check = |law: &Law, mut found: Raw, wanted: Small| {
        expect(context, law, &found, wanted);
        let mut twice = found;
        law.double(&mut twice);
        law.add(&mut found, &twice);
        expect(context, law, &found, model.multiples(wanted).nth(3).unwrap());
    };
    for &(p, form) in &all {
        check(law, law.negated(&form), model.negate(p));
        for (k, operation) in [(2, Law::double as fn(_, &mut Raw)), (3, Law::triple)] {
            let mut multiple = form;
            operation(law, &mut multiple);
            check(law, multiple, model.multiples(p).nth(k).unwrap());
        }
        for (q, other) in &all {
            let mut sum = form;
            law.add(&mut sum, other);
            check(law, sum, model.add(p, *q));
        }
        for target in
            Coordinates::ALL.iter().filter_map(|&to| context.curve.law(law.f, to, None, None))
        {
            check(&target, law.convert(&form, &target), p);
        }
    }
    let mut normalized: Vec<Raw> = all.iter().map(|(_, form)| *form).collect();
    law.normalize(&mut normalized);
    for (unit, (p, _)) in normalized.iter().zip(&all) {
        assert!(law.is_unit(unit) || law.is_infinite(unit));
        check(law, *unit, *p);
    }
}

#[test]
fn every_formula_on_every_pair_of_points() {
    for model in &MODELS {
        let curve = open(model);
        let run = |method| on_context(&curve, method, |context| check_law(context, model));
        assert_eq!(
            systems(Multiplier::Naf).into_iter().map(run).sum::<usize>(),
            system_count(model.family, Multiplier::Naf)
        );
    }
}

/// Each point with its multiples below the number of points.
type Multiples = Vec<Vec<Small>>;

fn check_multiplier(context: &Context, model: &Model, table: &Multiples) {
    let law = &context.law;
    let scalar = |k: usize| Uint::from_word(k as u64);
    let generator = law.read(&context.curve.params.generator);
    let base =
        table.iter().find(|row| row[1].map(wide) == Some(context.curve.params.generator)).unwrap();
    for (i, multiples) in table.iter().enumerate() {
        let forms = forms(context, multiples[1]);
        for (k, &wanted) in multiples.iter().enumerate() {
            let p = forms[(i + k) % forms.len()];
            expect(context, law, &Walk::new(context).sum(&[(p, scalar(k))]), wanted);
        }
        let (u, v) = (i, table.len() - 1 - i / 2);
        let sum = Walk::new(context).sum(&[(generator, scalar(u)), (forms[0], scalar(v))]);
        expect(context, law, &sum, model.add(base[u], multiples[v]));
    }
}

/// Checks a multiplier in every system, and returns their number.
fn check_systems(curve: &Curve, model: &Model, multiplier: Multiplier, place: usize) -> usize {
    let points = model.points();
    let table: Multiples =
        points.iter().map(|&p| model.multiples(p).take(points.len()).collect()).collect();
    let check = |(i, plain): (usize, Method)| {
        // The options take turns, so that each meets each system on some curve.
        let turn = place + i;
        let method = Method {
            window: 2 + turn % 5,
            randomize: turn.is_multiple_of(2) && plain.coordinates != Coordinates::Affine,
            flip_accumulator: turn.is_multiple_of(3),
            store_generator_only: turn % 4 == 1,
            scan_tables: turn % 3 == 1,
            ..plain
        };
        on_context(curve, method, |context| check_multiplier(context, model, &table))
    };
    systems(multiplier).into_iter().enumerate().map(check).sum()
}

#[test]
fn every_multiplier_on_every_point_and_scalar() {
    for (place, model) in MODELS.iter().enumerate() {
        let curve = open(model);
        for &multiplier in Multiplier::ALL {
            let wanted = match multiplier {
                Multiplier::Tnaf if curve.tau.is_none() => 0,
                Multiplier::Glv => 0,
                _ => system_count(model.family, multiplier),
            };
            assert_eq!(check_systems(&curve, model, multiplier, place), wanted);
        }
    }
}

/// y² = x³ + 3 modulo 7 has 13 points, and (βx, y) is 3·(x, y).
#[test]
fn glv_on_every_point_and_scalar() {
    let model = Model::new(Prime, 7, 0, 3);
    let [x, _] = model.multiples(Some([1, 2])).nth(3).flatten().unwrap();
    let endomorphism = Endomorphism {
        beta: Uint::from_word(x),
        a: [3, 1].map(Uint::from_word),
        b: [1, 4].map(Uint::from_word),
        ratios: ["4ec", "13b"].map(|period| Uint::from_hex(&period.repeat(32))),
        bits: 2,
    };
    let curve = Curve { endomorphism: Some(Box::leak(Box::new(endomorphism))), ..open(&model) };
    for place in 0..5 {
        assert_eq!(check_systems(&curve, &model, Multiplier::Glv, place), 8);
    }
}

/// Each step of a trace shows the multiple that the bits so far spell.
#[test]
fn every_ladder_shows_its_rungs() {
    for model in &MODELS {
        let (curve, points, tally) = (open(model), model.points(), Tally::default());
        for method in systems(Multiplier::Ladder) {
            let setup = Setup { curve: &curve, method, tally: Some(&tally), key: b"", seed: b"" };
            setup.run(|context| {
                let k = points.len() - 1;
                for &p in &points[1..] {
                    let mut walk = Walk { steps: Some(Vec::new()), ..Walk::new(context) };
                    walk.sum(&[(forms(context, p)[0], Uint::from_word(k as u64))]);
                    for step in walk.steps.unwrap() {
                        let multiple = (k >> step.position) + step.target as usize;
                        let wanted = model.multiples(p).nth(multiple).unwrap();
                        expect(context, &context.law, &step.point, wanted);
                    }
                }
            });
        }
    }
}

#[test]
fn every_x_gives_its_points() {
    for model in &MODELS {
        on_context(&open(model), systems(Multiplier::Naf)[0], |context| {
            let xs = (0..model.size()).map(Uint::from_word);
            let mut found: Vec<_> = xs.flat_map(|x| context.equation().points_at(&x)).collect();
            found.retain(|&point| model.family != Edwards || point != wide([0, 1]));
            assert_eq!(found, model.points().into_iter().flatten().map(wide).collect::<Vec<_>>());
        });
    }
}

#[test]
fn every_x_decompresses_to_its_points() {
    for model in MODELS.iter().filter(|model| model.family != Edwards) {
        on_context(&open(model), systems(Multiplier::Naf)[0], |context| {
            let (equation, f) = (context.equation(), context.law.f);
            let mut found = vec![None];
            for (x, y_bit) in (0..model.size()).flat_map(|x| [(x, false), (x, true)]) {
                let element = f.element(&Uint::from_word(x));
                if let Some(y) = equation.solve(&element, y_bit) {
                    assert!(equation.y_bit(&[element, y]) == y_bit || x == 0);
                    found.push(Some([x, f.integer(&y).0[0]]));
                }
            }
            found.sort_unstable();
            found.dedup();
            assert_eq!(found, model.points());
        });
    }
}
