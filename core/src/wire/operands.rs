//! Decodes a request's items, and sets aside those at fault.

use super::record::Status;
use super::request::{Item, Operation, Request, flag};
use crate::curves::{Group, Point};
use crate::encoding::{point, secret, signature};
use crate::field::Uint;
use crate::scheme::hash::Digest;
use crate::scheme::signature::{Signature, digest_scalar};
use crate::scheme::{Scheme, ecdsa, keygen, sm2};
use alloc::vec::Vec;

/// The decoded items. A list holds one value for each sound item, or none if the operation has no
/// use for it, so an item at fault never reaches the arithmetic that the others share.
#[derive(Default)]
pub struct Operands<'a> {
    /// The status of every item, sound or not.
    pub statuses: Vec<Status>,
    pub secrets: Vec<Uint>,
    pub keys: Vec<Point>,
    pub signatures: Vec<Signature>,
    pub messages: Vec<&'a [u8]>,
}

impl<'a> Operands<'a> {
    /// `prepared` says that the public keys were validated when their table was built.
    pub fn decode(group: &dyn Group, request: &Request<'a>, prepared: bool) -> Self {
        let mut operands = Self::default();
        for item in &request.items {
            let status = operands.push(group, request, item, prepared).err();
            operands.statuses.push(status.unwrap_or(Status::Ok));
        }
        if request.operation == Operation::Sign && binds_signer(request) {
            operands.keys = keygen::public_points(group, &operands.secrets);
        }
        operands
    }

    fn push(
        &mut self,
        group: &dyn Group,
        request: &Request,
        item: &Item<'a>,
        prepared: bool,
    ) -> Result<(), Status> {
        use Operation::*;
        let (operation, scheme) = (request.operation, request.scheme());
        let secret_key = || secret::decode(group, scheme, item.secret).ok_or(Status::SecretKey);
        let secret = match operation {
            Keygen => {
                Some(keygen::sample(group.order(), scheme, item.secret).ok_or(Status::SecretKey)?)
            }
            CheckSecret | PublicKey | Ecdh | Sign => Some(secret_key()?),
            _ => None,
        };
        let key = match operation {
            Verify if prepared => {
                Some(point::coordinates(group, item.public).ok_or(Status::KeyForm)?)
            }
            Absorb if !binds_signer(request) => None,
            Absorb if !item.secret.is_empty() => {
                keygen::public_points(group, &[secret_key()?]).pop()
            }
            Absorb | ConvertKey | Ecdh | Verify | Prepare => {
                Some(point::decode_vartime(group, item.public)?)
            }
            _ => None,
        };
        if request.has(flag::PREHASHED) && item.message.len() != request.hash.length() {
            return Err(Status::BadRequest);
        }
        if matches!(operation, Verify | Recover | ToCompact | ToDer) {
            let signature = signature::decode_vartime(group, request.format, item.signature)?;
            if request.has(flag::LOW_S) && ecdsa::is_high_vartime(group.order(), &signature.s) {
                return Err(Status::Mismatch);
            }
            self.signatures.push(signature);
        }
        self.secrets.extend_from_slice(secret.as_slice());
        self.keys.extend_from_slice(key.as_slice());
        self.messages.push(item.message);
        Ok(())
    }

    /// What is hashed before the message of sound item `i`: Z_A where SM2 starts a hash.
    #[inline(never)]
    fn prefix(
        &self,
        group: &dyn Group,
        request: &Request,
        i: usize,
    ) -> Result<Option<Digest>, Status> {
        if !binds_signer(request) {
            return Ok(None);
        }
        let identity = sm2::identity(group.params(), request.id, &self.keys[i]);
        identity.map(Some).ok_or(Status::BadRequest)
    }

    /// Appends the state of sound item `i`'s hash at the end of its message.
    pub fn absorb(
        &self,
        group: &dyn Group,
        request: &Request,
        i: usize,
        out: &mut Vec<u8>,
    ) -> Result<(), Status> {
        let prefix = self.prefix(group, request, i)?;
        let parts = [prefix.as_deref().unwrap_or_default(), self.messages[i]];
        request.hash.absorb(request.state, &parts, out).ok_or(Status::BadRequest)
    }

    /// The e of each sound item.
    #[inline(never)]
    pub fn digests(&self, group: &dyn Group, request: &Request) -> Result<Vec<Uint>, Status> {
        let mut digests = Vec::with_capacity(self.messages.len());
        for (i, message) in self.messages.iter().enumerate() {
            let digest;
            let bytes = if request.has(flag::PREHASHED) {
                message
            } else {
                let prefix = self.prefix(group, request, i)?;
                let parts = [prefix.as_deref().unwrap_or_default(), message];
                digest = request.hash.digest(request.state, &parts).ok_or(Status::BadRequest)?;
                &*digest
            };
            digests.push(digest_scalar(group.order(), bytes));
        }
        Ok(digests)
    }
}

/// Whether this request starts hashes that begin with SM2's Z_A.
fn binds_signer(request: &Request) -> bool {
    matches!(request.operation, Operation::Absorb | Operation::Sign | Operation::Verify)
        && request.scheme() == Scheme::Sm2
        && !request.has(flag::PREHASHED)
        && request.state.is_empty()
}
