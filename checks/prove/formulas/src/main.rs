//! `curvecraft-prove-formulas TOPIC` prints a line for each claim: its name, a tab, and why it is refused
//! if it is. The topics are `bounds`, the families, each family followed by `-lab`, and `planted`,
//! whose claims are false.

mod algebra;
mod bounds;
mod ladders;
mod law;
mod meaning;
mod planted;
mod symbols;
mod systems;
mod tuned;

use algebra::Algebra;
use std::cell::RefCell;
use symbols::Symbols;

fn report(name: &str, outcome: Result<(), String>) {
    println!("{name}\t{}", outcome.err().unwrap_or_default());
}

fn main() {
    let topic = std::env::args().nth(1).expect("a topic");
    if topic == "bounds" {
        return bounds::FILES
            .iter()
            .for_each(|(file, run)| report(file, bounds::Bounds::prove(run)));
    }
    let algebra = RefCell::new(Algebra::new(if topic.starts_with("binary") { 2 } else { 0 }));
    let f = Symbols(&algebra);
    let prove = |name: &str, claim: &dyn Fn() -> bool| report(name, f.prove(claim));
    let methods = |name: &str, check: &dyn Fn(&str) -> bool| {
        tuned::METHODS
            .iter()
            .for_each(|method| prove(&format!("{name} {method}"), &|| check(method)));
    };
    let lab = |names: &[&str], subject: for<'a> fn(Symbols<'a>, &str) -> systems::Subject<'a>| {
        for name in names {
            for (what, claim) in systems::CLAIMS {
                prove(&format!("{name} {what}"), &|| claim(&subject(f, name)));
            }
        }
    };
    match topic.as_str() {
        "prime" => {
            methods("jacobian", &|method| tuned::jacobian(f).check(method));
            prove("chords", &|| tuned::chords(f));
        }
        "binary" => {
            methods("lambda", &|method| tuned::lambda(f).check(method));
            prove("ladder step", &|| ladders::binary_step(f));
            prove("ladder recover", &|| ladders::binary_recovery(f));
        }
        "edwards" => {
            prove("no denominator vanishes", &|| law::edwards_is_complete(f));
            methods("twisted", &|method| tuned::twisted(f).check(method));
            prove("montgomery step", &|| ladders::montgomery_step(f));
        }
        "prime-lab" => {
            lab(systems::PRIME, systems::prime);
            prove("co-z step", &|| ladders::co_z(f));
        }
        "binary-lab" => lab(systems::BINARY, systems::binary),
        "edwards-lab" => {
            lab(systems::EDWARDS, systems::edwards);
            prove("montgomery recover", &|| ladders::edwards_recovery(f));
        }
        "planted" => {
            planted::refusals(f).into_iter().for_each(|(name, outcome)| report(name, outcome))
        }
        _ => panic!("there is no topic {topic}"),
    }
}
