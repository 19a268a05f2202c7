//! Writes out the short `memory.copy` instructions as loads and stores.
//!
//! Rust moves a point with that instruction. JavaScriptCore and older V8 leave WebAssembly for it,
//! which takes longer than a sum of elements.

use walrus::ir::{Const, Instr, InstrSeq, Load, LoadKind, LocalGet, LocalSet, MemArg};
use walrus::ir::{Store, StoreKind, Value, VisitorMut, dfs_pre_order_mut};
use walrus::{LocalId, MemoryId, Module, ValType};

/// The most bytes in a short copy.
const SHORT_COPY: i32 = 112;

/// Rewrites a module.
pub fn write_out(module: &mut Module) {
    let [to, from] = [(); 2].map(|()| module.locals.add(ValType::I32));
    for (_, function) in module.funcs.iter_local_mut() {
        let entry = function.entry_block();
        dfs_pre_order_mut(&mut Writer { to, from }, function, entry);
    }
}

/// Two locals for the addresses.
struct Writer {
    to: LocalId,
    from: LocalId,
}

impl Writer {
    /// A copy between the two addresses on the stack. They may overlap, so it reads all before it
    /// writes. It takes eight bytes at a time, as the kernels do: a load across two stores has to wait.
    fn copy(&self, memory: MemoryId, length: i32) -> Vec<Instr> {
        let mut code =
            vec![LocalSet { local: self.from }.into(), LocalSet { local: self.to }.into()];
        let mut stores = Vec::new();
        for offset in (0..length).step_by(8).rev() {
            let arg = MemArg { align: 1, offset: offset as _ };
            let (load, store) = match length - offset {
                4 => (LoadKind::I32 { atomic: false }, StoreKind::I32 { atomic: false }),
                _ => (LoadKind::I64 { atomic: false }, StoreKind::I64 { atomic: false }),
            };
            code.extend([self.to, self.from].map(|local| Instr::from(LocalGet { local })));
            code.push(Load { memory, kind: load, arg }.into());
            stores.push(Store { memory, kind: store, arg }.into());
        }
        code.extend(stores.into_iter().rev());
        code
    }
}

impl VisitorMut for Writer {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        for (instruction, place) in core::mem::take(&mut sequence.instrs) {
            if let Instr::MemoryCopy(copy) = &instruction
                && let Some(&(Instr::Const(Const { value: Value::I32(length) }), _)) =
                    sequence.last()
                && (4..=SHORT_COPY).contains(&length)
                && length % 4 == 0
            {
                sequence.pop();
                sequence.extend(self.copy(copy.dst, length).into_iter().map(|each| (each, place)));
            } else {
                sequence.push((instruction, place));
            }
        }
    }
}
