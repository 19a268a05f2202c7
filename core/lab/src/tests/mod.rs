//! The lab against a model. `js/test/lab` compares it with the tuned path, and pins the counts.

mod definitions;
mod fields;
mod model;
mod requests;
mod tiny;

use super::context::{Context, Setup};
use super::curve::Curve;
use crate::protocol::Numbered;
use crate::protocol::{
    Coordinates, FieldKernel, Inversion, Method, Multiplier, Reduction, Squaring,
};

fn method(coordinates: Coordinates, multiplier: Multiplier) -> Method {
    Method {
        coordinates,
        multiplier,
        window: 3,
        field: FieldKernel::Tuned,
        reduction: Reduction::Own,
        squaring: Squaring::Dedicated,
        inversion: Inversion::Gcd,
        constant_tables: 0,
        randomize: false,
        store_generator_only: false,
        flip_accumulator: false,
        scan_tables: false,
        point_tables: false,
        hand_over: false,
        compiled: false,
    }
}

/// Each coordinate system, and López-Dahab's again with each of King's sets of formulas.
fn systems(multiplier: Multiplier) -> Vec<Method> {
    let field = FieldKernel::Pipelined;
    let king = Method { field, ..method(Coordinates::LopezDahab, multiplier) };
    let thrifty = Method { hand_over: true, point_tables: true, constant_tables: 6, ..king };
    let plain = Coordinates::ALL.iter().map(|&coordinates| method(coordinates, multiplier));
    plain.chain([king, thrifty]).collect()
}

/// Does `work` if the curve can have the method, and returns 1 if so.
fn on_context(curve: &Curve, method: Method, work: impl FnOnce(&Context)) -> usize {
    let key = format!("{:?}{method:?}", curve.params);
    let setup = Setup { curve, method, tally: None, key: key.as_bytes(), seed: b"seed" };
    setup.run(work).map_or(0, |()| 1)
}
