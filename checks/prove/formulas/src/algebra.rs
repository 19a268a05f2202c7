//! Rational functions in Singular, and proofs by cases.
//!
//! A proof is a program. Where it asks whether something is zero and that depends on the inputs, it is
//! run once for each answer. So its cases are all that there are, and nobody has to list them.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

/// A rational function, by its number in Singular.
pub type Symbol = u32;

/// Ends a run whose case cannot happen.
pub struct Impossible;

/// A session of Singular, and the state of one run of a proof.
pub struct Algebra {
    singular: Child,
    replies: BufReader<ChildStdout>,
    /// The number of each symbol and case, by its definition.
    numbers: HashMap<String, u32>,
    answers: HashMap<String, String>,
    case: u32,
    /// The answers that this run has chosen, for the report of a failure.
    assumed: Vec<String>,
    choices: Vec<bool>,
    chosen: usize,
}

impl Algebra {
    /// For fields of characteristic 2, or with 0 for those of a large one.
    pub fn new(characteristic: u32) -> Self {
        let program = std::env::var("SINGULAR").expect("SINGULAR names the program");
        let mut singular = Command::new(program)
            .args(["--quiet", "--no-tty", "--no-rc", "--no-shell"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("Singular starts");
        let replies = BufReader::new(singular.stdout.take().expect("a pipe"));
        let (numbers, answers, assumed, choices) = Default::default();
        let mut algebra =
            Self { singular, replies, numbers, answers, case: 1, assumed, choices, chosen: 0 };
        let variables = "t(1..24), y(1..4), x(1..4), z(1..2), a, b";
        algebra.send(&format!("ring R = {characteristic}, ({variables}), dp;"));
        algebra.send(include_str!("cases.sing"));
        algebra
    }

    fn send(&mut self, command: &str) {
        let pipe = self.singular.stdin.as_mut().expect("a pipe");
        pipe.write_all(format!("{command}\n").as_bytes()).expect("Singular listens");
    }

    /// Any other output, such as the error of an earlier command, ends the proof.
    fn ask(&mut self, question: String) -> String {
        if !self.answers.contains_key(&question) {
            self.send(&format!("\"answer \" + string({question});"));
            let mut line = String::new();
            self.replies.read_line(&mut line).expect("Singular answers");
            let answer = line.strip_prefix("answer ");
            let answer = answer.unwrap_or_else(|| panic!("Singular says: {line}"));
            self.answers.insert(question.clone(), answer.trim_end().into());
        }
        self.answers[&question].clone()
    }

    /// The number of what `procedure(number, arguments)` makes.
    fn define(&mut self, procedure: &str, arguments: String) -> u32 {
        let (key, next) = (format!("{procedure} {arguments}"), self.numbers.len() as u32 + 2);
        let number = *self.numbers.entry(key).or_insert(next);
        if number == next {
            self.send(&format!("{procedure}({number}, {arguments});"));
        }
        number
    }

    /// The quotient of two polynomials.
    pub fn fraction(&mut self, above: &str, below: &str) -> Symbol {
        self.define("store", format!("{above}, {below}"))
    }

    /// False in one run and true in another.
    pub fn choose(&mut self) -> bool {
        if self.chosen == self.choices.len() {
            self.choices.push(false);
        }
        self.chosen += 1;
        self.choices[self.chosen - 1]
    }

    /// Goes on in the case that a polynomial is zero, or that it is not.
    pub fn assume(&mut self, polynomial: &str, is_zero: bool) -> Result<(), Impossible> {
        self.case =
            self.define("narrow", format!("{}, {polynomial}, {}", self.case, is_zero as u8));
        if self.ask(format!("isAbsurd({})", self.case)) == "1" { Err(Impossible) } else { Ok(()) }
    }

    /// Whether `a` is zero in this run's case.
    pub fn is_zero(&mut self, a: Symbol) -> Result<bool, Impossible> {
        loop {
            match self.ask(format!("examine({}, N[{a}])", self.case)).as_str() {
                "zero" => return Ok(true),
                "nonzero" => return Ok(false),
                factor => {
                    let is_zero = self.choose();
                    self.assumed.push(format!("{factor} {} 0", if is_zero { "=" } else { "≠" }));
                    self.assume(factor, is_zero)?;
                }
            }
        }
    }

    /// What this run has assumed, unless that cannot happen.
    pub fn counterexample(&mut self) -> Option<String> {
        (self.ask(format!("isImpossible({})", self.case)) != "1").then(|| self.assumed.join(", "))
    }

    /// Gets ready for the next run of a proof. If it needs none, says so and gets ready for another proof.
    pub fn next_run(&mut self) -> bool {
        (self.case, self.chosen) = (1, 0);
        self.assumed.clear();
        while let Some(choice) = self.choices.pop() {
            if !choice {
                self.choices.push(true);
                return true;
            }
        }
        false
    }
}

impl Drop for Algebra {
    fn drop(&mut self) {
        let _ = self.singular.kill().and_then(|()| self.singular.wait());
    }
}
