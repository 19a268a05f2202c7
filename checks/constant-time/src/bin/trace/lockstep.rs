//! Steps two copies of this program side by side.

use iced_x86::{Decoder, DecoderOptions, Instruction, InstructionInfoFactory, Mnemonic, Register};
use nix::libc::user_regs_struct as Registers;
use nix::sched::{CpuSet, sched_getcpu, sched_setaffinity};
use nix::sys::personality::{self, Persona};
use nix::sys::wait::{WaitStatus, waitpid};
use nix::sys::{ptrace, signal::Signal};
use nix::unistd::Pid;
use std::collections::{HashMap, hash_map::Entry};
use std::io::{Error, Result};
use std::process::Command;

/// A copy of this program, stopped. It is killed when this one ends.
struct Traced(Pid);

impl Traced {
    fn start(arguments: [&String; 3]) -> Result<Self> {
        let child = Command::new(std::env::current_exe()?).args(arguments).spawn()?;
        let traced = Self(Pid::from_raw(child.id() as i32));
        traced.wait()?;
        ptrace::setoptions(traced.0, ptrace::Options::PTRACE_O_EXITKILL)?;
        Ok(traced)
    }

    /// Waits until it stops, and says whether it has stopped itself.
    fn wait(&self) -> Result<bool> {
        match waitpid(self.0, None)? {
            WaitStatus::Stopped(_, Signal::SIGSTOP) => Ok(true),
            WaitStatus::Stopped(_, Signal::SIGTRAP) => Ok(false),
            status => Err(Error::other(format!("the watched process failed: {status:?}"))),
        }
    }

    fn instruction(&self, address: u64) -> Result<Instruction> {
        let word = |at| ptrace::read(self.0, at as ptrace::AddressType).map(i64::to_le_bytes);
        let bytes = [word(address)?, word(address + 8)?];
        Ok(Decoder::with_ip(64, bytes.as_flattened(), address, DecoderOptions::NONE).decode())
    }
}

/// The registers that make an instruction's addresses, and all that a division reads.
fn sensitive(instruction: &Instruction) -> Vec<Register> {
    let mut factory = InstructionInfoFactory::new();
    let info = factory.info(instruction);
    let mut registers: Vec<_> =
        info.used_memory().iter().flat_map(|memory| [memory.base(), memory.index()]).collect();
    if matches!(instruction.mnemonic(), Mnemonic::Div | Mnemonic::Idiv) {
        registers.extend(info.used_registers().iter().map(|used| used.register()));
    }
    registers.retain(|register| *register != Register::None);
    registers
}

/// The value of a general register; `None` for another, such as the indices of a gather.
fn value(r: &Registers, register: Register) -> Option<u64> {
    let by_number = [
        r.rax, r.rcx, r.rdx, r.rbx, r.rsp, r.rbp, r.rsi, r.rdi, r.r8, r.r9, r.r10, r.r11, r.r12,
        r.r13, r.r14, r.r15,
    ];
    register.is_gpr().then(|| by_number[register.full_register().number()])
}

/// Runs the program with both sets of arguments, which have equal lengths, from one stop to the
/// next. Returns "same" and the count of instructions, or the first difference.
pub fn compare(arguments: [[&String; 3]; 2]) -> Result<String> {
    // The copies inherit both: they get the same addresses, and a step wakes no other core.
    personality::set(personality::get()? | Persona::ADDR_NO_RANDOMIZE)?;
    let mut core = CpuSet::new();
    core.set(sched_getcpu()?)?;
    sched_setaffinity(Pid::from_raw(0), &core)?;

    let copies = [Traced::start(arguments[0])?, Traced::start(arguments[1])?];
    let mut decoded = HashMap::new();
    let (mut steps, mut last) = (0, 0);
    loop {
        let [a, b] = [ptrace::getregs(copies[0].0)?, ptrace::getregs(copies[1].0)?];
        if a.rip != b.rip {
            return Ok(format!("differs: the branch at {last:#x}, after {steps} instructions"));
        }
        let registers = match decoded.entry(a.rip) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(sensitive(&copies[0].instruction(a.rip)?)),
        };
        let agrees =
            |r: Register| value(&a, r).is_some_and(|value_a| Some(value_a) == value(&b, r));
        if let Some(register) = registers.iter().find(|register| !agrees(**register)) {
            return Ok(format!(
                "differs: {register:?} at {:#x}, after {steps} instructions",
                a.rip
            ));
        }
        for copy in &copies {
            ptrace::step(copy.0, None)?;
        }
        if copies[0].wait()? | copies[1].wait()? {
            return Ok(format!("same: {steps} instructions"));
        }
        (steps, last) = (steps + 1, a.rip);
    }
}
