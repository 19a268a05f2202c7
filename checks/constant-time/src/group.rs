//! The requests of `curvecraft/group` and `curvecraft/oprf`, whose points are secrets too.

use super::{Input, Subject};
use curvecraft_core::protocol::{GroupOperation::*, OprfOperation::*, *};

const LAW: &[&str] = &[
    "multiplyBase",
    "multiply",
    "sum",
    "add",
    "subtract",
    "negate",
    "scalars.add",
    "scalars.subtract",
    "scalars.multiply",
    "scalars.invert",
    "scalars.reduce",
];
const HASHING: &[&str] = &["hashToCurve", "hashToScalar"];
/// Those with a proof take a time that depends on their public results, which only valgrind can
/// tell from secrets.
const OPRF: &[&str] = &[
    "oprf.deriveKeyPair",
    "oprf.blind",
    "oprf.blindEvaluate",
    "oprf.finalize",
    "poprf.evaluate",
    "voprf.blindEvaluate",
    "poprf.blindEvaluate",
];

impl Subject {
    /// The API's name for each such call.
    pub(super) fn group_calls(&self) -> Vec<&'static str> {
        match self.name.as_str() {
            "schnorr" | "x25519" | "x448" => Vec::new(),
            "p256" | "p384" | "p521" => [LAW, HASHING, &["encodeToCurve"], OPRF].concat(),
            "secp256k1" | "ed25519" | "ed448" => [LAW, HASHING, &["encodeToCurve"]].concat(),
            "ristretto255" => [LAW, HASHING, OPRF].concat(),
            _ => LAW.to_vec(),
        }
    }

    /// The request of one. Each secret key gives a scalar, and a point that is its multiple of G.
    pub(super) fn group_request(&self, call: &str, inputs: &[Input]) -> Request {
        let ask = |request: Request| self.ask(&request).remove(0);
        let ([key, _], compressed, dst) = (inputs[0], true, &b"a tag"[..]);
        let scalars: Vec<_> =
            inputs.iter().map(|&[number, _]| ask(Request::new(ScalarReduce { number }))).collect();
        let multiple =
            |k: &[u8], compressed| ask(Request::new(MultiplyBase { compressed }).fields(&[k]));
        let points: Vec<_> = scalars.iter().map(|k| multiple(k, true)).collect();
        let (k, point, whole) =
            (&scalars[0][..], &points[0][..], &multiple(&scalars[0], false)[..]);
        let terms: Vec<_> = points.iter().zip(&scalars).flat_map(|(p, k)| [&p[..], k]).collect();
        let suite = OprfSuite {
            identifier: b"any",
            mode: match call.split('.').next() {
                Some("voprf") => OprfMode::Voprf,
                Some("poprf") => OprfMode::Poprf,
                _ => OprfMode::Oprf,
            },
        };
        match call {
            "multiplyBase" => Request::new(MultiplyBase { compressed }).fields(&[k]),
            "multiply" => Request::new(Sum { compressed }).fields(&[whole, k]),
            "sum" => Request::new(Sum { compressed }).fields(&terms),
            "add" => Request::new(Add { compressed }).fields(&[point, whole]),
            "subtract" => Request::new(Subtract { compressed }).fields(&[point, whole]),
            "negate" => Request::new(Negate { compressed }).fields(&[point]),
            "scalars.add" => Request::new(ScalarAdd {}).fields(&[k, k]),
            "scalars.subtract" => Request::new(ScalarSubtract {}).fields(&[k, k]),
            "scalars.multiply" => Request::new(ScalarMultiply {}).fields(&[k, k]),
            "scalars.invert" => Request::new(ScalarInvert {}).fields(&[k]),
            "scalars.reduce" => Request::new(ScalarReduce { number: &key.repeat(2) }),
            "hashToCurve" | "encodeToCurve" => {
                let uniform = call == "hashToCurve";
                Request::new(HashToCurve { compressed, uniform, dst }).fields(&[key])
            }
            "hashToScalar" => Request::new(HashToScalar { dst }).fields(&[key]),
            "oprf.deriveKeyPair" => Request::new(DeriveKeyPair { suite, seed: key, key_info: dst }),
            "oprf.blind" => Request::new(Blind { suite, input: key, blind: k }),
            "oprf.finalize" => {
                Request::new(Finalize { suite, public_key: &[], proof: &[], info: &[] })
                    .item(FinalizeItem { input: key, blind: k, blinded: &[], evaluated: point })
            }
            "poprf.evaluate" => {
                Request::new(Evaluate { suite, secret_key: k, info: dst, input: key })
            }
            _ => {
                // The client sends a public element.
                let blinded = ask(
                    Request::new(HashToCurve { compressed, uniform: true, dst }).fields(&[dst])
                );
                Request::new(BlindEvaluate { suite, secret_key: k, info: &[], entropy: key })
                    .fields(&vec![&blinded[..]; inputs.len()])
            }
        }
    }
}
