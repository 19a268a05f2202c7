//! What any curve answers, whatever its schemes.

use super::call::{Answer, Call};
use crate::numbered::numbered;

numbered! {
    /// Each has one item.
    SetupOperation {
        /// A seed of 32 random bytes → nothing. A binary curve opens on this request alone.
        Seed,
        /// → the names of the kernels in use, each followed by a space.
        Kernels,
        /// → nothing, once the curve's tables are built.
        BuildTables,
    }
}

/// Carries out an operation.
pub fn serve(operation: SetupOperation, call: &Call) -> Answer {
    if operation == SetupOperation::Seed {
        call.field()?;
    }
    call.single(|[], out| {
        match operation {
            SetupOperation::Seed => {}
            SetupOperation::BuildTables => call.curve.build_tables(),
            SetupOperation::Kernels => {
                for name in call.curve.kernels() {
                    out.extend_from_slice(name.as_bytes());
                    out.extend_from_slice(b" ");
                }
            }
        }
        Ok(())
    })
}
