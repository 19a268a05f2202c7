//! What any curve answers, whatever its schemes.

use super::call::{Answer, Call};
use crate::protocol::{SetupOperation, Wire};

/// Carries out an operation.
pub fn serve(operation: SetupOperation, call: &Call) -> Answer {
    call.single(|out| {
        match operation {
            // The curve has taken it, and is open.
            SetupOperation::Seed { .. } => {}
            SetupOperation::BuildTables {} => call.curve.build_tables(),
            SetupOperation::Kernels {} => call.curve.kernels().to_vec().write(out),
        }
        Ok(())
    })
}
