//! Carries out a request on a group.

use super::operands::Operands;
use super::record::{Status, Write, records, refusal};
use super::request::{Operation, Request, flag};
use crate::curves::{Family, Group};
use crate::encoding::signature::Format;
use crate::encoding::{point, push_integer, secret, signature};
use crate::scheme::signature::{Signer, verify_each_vartime};
use crate::scheme::{Scheme, ecdh, ecdsa, keygen};
use alloc::vec::Vec;

/// Answers a [`Request`] on any group. `table` is empty, or the prepared key's for
/// [`Operation::Verify`]. Any bytes give an answer.
pub fn answer(group: &dyn Group, request: &[u8], table: &[u8]) -> Vec<u8> {
    Request::parse(request)
        .filter(|request| is_possible(group, request))
        .ok_or(Status::BadRequest)
        .and_then(|request| carry_out(group, &request, table))
        .unwrap_or_else(refusal)
}

/// Whether the curve and the scheme have what the request asks for.
fn is_possible(group: &dyn Group, request: &Request) -> bool {
    let (family, operation) = (group.params().family, request.operation);
    let is_ecdsa = request.scheme() == Scheme::Ecdsa;
    let recovers = request.format == Format::Recovered || operation == Operation::Recover;
    let signs = matches!(operation, Operation::Sign | Operation::Verify | Operation::Prepare);
    is_ecdsa != request.has(flag::SM2)
        && (!recovers || family == Family::Prime && is_ecdsa)
        && (!signs || family != Family::Edwards)
        && (!request.has(flag::LOW_S) || is_ecdsa)
        && (!request.has(flag::COMPRESSED) || point::compresses(group))
}

fn carry_out(group: &dyn Group, request: &Request, table: &[u8]) -> Result<Vec<u8>, Status> {
    let (operation, format) = (request.operation, request.format);
    // A recovery id is checked without the table, on a key that is validated again.
    let prepared =
        operation == Operation::Verify && !table.is_empty() && format != Format::Recovered;
    let operands = Operands::decode(group, request, prepared);
    let (secrets, keys, signatures) = (&operands.secrets, &operands.keys, &operands.signatures);
    let each = |write: Write| records(&operands.statuses, write);
    let give_key = |key: &_, out: &mut _| {
        point::encode_vartime(group, key, request.has(flag::COMPRESSED), out);
        Ok(())
    };

    Ok(match operation {
        Operation::Seed | Operation::CheckSecret | Operation::BuildTables | Operation::Prepare => {
            let mut answer = each(&mut |_, _| Ok(()));
            if operation == Operation::BuildTables {
                group.build_tables();
            }
            if let Some(key) = keys.first() {
                answer.extend_from_slice(&group.prepare_vartime(key));
            }
            answer
        }
        Operation::Kernels => each(&mut |_, out| {
            for name in group.kernels() {
                out.extend_from_slice(name.as_bytes());
                out.push(b' ');
            }
            Ok(())
        }),
        Operation::Keygen | Operation::PublicKey => {
            let keys = keygen::public_points(group, secrets);
            each(&mut |i, out| {
                if operation == Operation::Keygen {
                    push_integer(&secrets[i], secret::length(group), out);
                }
                give_key(&keys[i], out)
            })
        }
        Operation::ConvertKey => each(&mut |i, out| give_key(&keys[i], out)),
        Operation::Ecdh => {
            let shared = ecdh::shared_secrets(group, secrets, keys, request.has(flag::COFACTOR));
            let shared = shared.ok_or(Status::NoSharedSecret)?;
            each(&mut |i, out| {
                push_integer(&shared[i], point::coordinate_length(group), out);
                Ok(())
            })
        }
        Operation::Absorb => each(&mut |i, out| operands.absorb(group, request, i, out)),
        Operation::Sign => {
            let signer = Signer {
                scheme: request.scheme(),
                hash: request.hash,
                low_s: request.has(flag::LOW_S),
                recoverable: format == Format::Recovered,
                entropy: request.entropy,
                numbered: request.has(flag::NUMBERED),
            };
            let signed = signer.sign_each(group, secrets, &operands.digests(group, request)?);
            each(&mut |i, out| {
                let signed = signed[i].as_ref().ok_or(Status::NoSignature)?;
                signature::encode_vartime(group, format, signed, out).ok_or(Status::NoSignature)
            })
        }
        Operation::Verify => {
            let (scheme, digests) = (request.scheme(), operands.digests(group, request)?);
            let verdicts = verify_each_vartime(group, scheme, signatures, &digests, keys, table);
            each(&mut |i, _| verdicts[i].then_some(()).ok_or(Status::Mismatch))
        }
        Operation::Recover => {
            let digests = operands.digests(group, request)?;
            each(&mut |i, out| {
                let key = ecdsa::recover_vartime(group, &signatures[i], &digests[i]);
                give_key(&key.ok_or(Status::Mismatch)?, out)
            })
        }
        Operation::ToCompact | Operation::ToDer => {
            let to = match operation {
                Operation::ToDer => Format::Der,
                _ => Format::Compact,
            };
            each(&mut |i, out| {
                signature::encode_vartime(group, to, &signatures[i], out).ok_or(Status::BadRequest)
            })
        }
    })
}
