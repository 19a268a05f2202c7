//! A tuned curve as both checks reach it: through requests, like the bindings.

use curvecraft_core::curves::{Params, named};
use curvecraft_core::scheme::hash::Hash;
use curvecraft_core::wire::{self, Item, Operation, Request, Status, flag};

/// An opened curve.
pub struct Curve {
    index: u8,
    /// Its export name.
    pub name: &'static str,
    /// Its parameters.
    pub params: Params,
}

impl Curve {
    /// Opens the curve with this export name. `seed` has 32 bytes, for randomised coordinates.
    pub fn open(name: &str, seed: &[u8]) -> Self {
        let index = named::ALL.iter().position(|curve| curve.name == name);
        let index = index.expect("the export name of a curve");
        let curve = Self {
            index: index as u8,
            name: named::ALL[index].name,
            params: Params::of(named::ALL[index]),
        };
        curve.ask(&Request { entropy: seed, ..Request::new(Operation::Seed, &[Item::default()]) });
        curve
    }

    /// The result for each item, all of which must succeed.
    pub fn ask(&self, request: &Request) -> Vec<Vec<u8>> {
        let answer = wire::serve(&[&[self.index], &request.to_bytes()[..]].concat(), &[]);
        let results = wire::read_records(&answer).map(|(status, bytes)| {
            assert_eq!(status, Status::Ok as u8, "{:?}", request.operation);
            bytes.to_vec()
        });
        let results: Vec<_> = results.collect();
        assert_eq!(results.len(), request.items.len());
        results
    }

    /// A request in this curve's signature scheme.
    pub fn request<'a>(&self, operation: Operation, flags: u8, items: &[Item<'a>]) -> Request<'a> {
        let mut request = Request::new(operation, items);
        request.flags = flags;
        if self.name == "sm2" {
            (request.flags, request.hash) = (flags & !flag::LOW_S | flag::SM2, Hash::Sm3);
        }
        request
    }

    /// The names of the kernels that it runs on, with spaces between.
    pub fn kernels(&self) -> String {
        let names = self.ask(&Request::new(Operation::Kernels, &[Item::default()]));
        String::from_utf8_lossy(&names[0]).trim_end().to_owned()
    }
}
