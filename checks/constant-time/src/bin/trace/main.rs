//! Runs one call on two sets of secrets, an instruction at a time, and compares the runs. This
//! reaches the kernels that valgrind cannot run, but sees only what those secrets bring about.
//!
//! `trace CURVE CALL INPUTS INPUTS` is run by `js/test/timing/trace.js`, and prints what it finds.
//! With one set of inputs it is the process that is watched: see [`subject`].

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod lockstep;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod subject;

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn main() -> std::io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [curve, call, inputs] => subject::run(curve, call, inputs),
        [curve, call, first, second] => {
            println!("{}", lockstep::compare([[curve, call, first], [curve, call, second]])?);
            Ok(())
        }
        _ => Err(std::io::Error::other("give a curve, a call and two sets of inputs")),
    }
}

#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
fn main() -> Result<(), &'static str> {
    Err("this check needs x86-64 Linux")
}
