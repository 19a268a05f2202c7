//! Oblivious pseudorandom functions: RFC 9497, section 3.

mod context;
mod proof;

use super::call::{Answer, Call};
use crate::curves::{NonZero, Scalar, SecretPoint};
use crate::fault::{Fault, Result, require};
use crate::hash::Digest;
use crate::protocol::{Evaluation, FinalizeItem, KeyPair, Operand, OprfMode, OprfOperation, Wire};
use alloc::{vec, vec::Vec};
use context::{Context, LONGEST, element, framed};
use proof::{Elements, Statement};

/// The elements that are multiplied together: enough to share inversions, in whole vectors.
const AT_ONCE: usize = 256;

/// Carries out an operation.
pub fn serve(operation: OprfOperation, call: &Call) -> Answer {
    use OprfOperation::*;
    let open = |suite| Context::new(call.curve, suite);
    match operation {
        DeriveKeyPair { suite, seed, key_info } => {
            call.single(|out| derive_key_pair(&open(suite)?, seed, key_info, out))
        }
        CheckElement { element: bytes } => call.single(|_| element(call.curve, bytes).map(drop)),
        Blind { suite, input, blind } => call.single(|out| {
            let context = open(suite)?;
            out.extend(context.encode(&context.times_input(&*context.secret(blind)?, input)?));
            Ok(())
        }),
        BlindEvaluate { suite, secret_key, info, entropy } => {
            let context = &open(suite)?;
            blind_evaluate(context, &Key::new(context, secret_key, info)?, entropy, call)
        }
        Finalize { suite, public_key, proof, info } => {
            finalize(&open(suite)?, public_key, proof, info, call)
        }
        Evaluate { suite, secret_key, info, input } => call.single(|out| {
            let context = &open(suite)?;
            let point = context.times_input(&Key::new(context, secret_key, info)?.factor, input)?;
            out.extend_from_slice(&output(context, input, info, &point)?);
            Ok(())
        }),
    }
}

fn derive_key_pair(context: &Context, seed: &[u8], info: &[u8], out: &mut Vec<u8>) -> Result<()> {
    let (group, info) = (context.group, framed(&[info])?);
    for counter in 0..=u8::MAX {
        let candidate = context.scalar_for(b"DeriveKeyPair", &[seed, &info, &[counter]])?;
        if let Some(k) = NonZero::new(candidate) {
            let (mut secret, public) = (Vec::new(), context.encode(&group.mul_base(&[*k])[0]));
            group.encode_scalar(&k, &mut secret);
            KeyPair { secret_key: &secret, public_key: &public }.write(out);
            return Ok(());
        }
    }
    Err(Fault::UnusableInput)
}

/// A server's key, for one `info`.
struct Key {
    /// What it multiplies elements by.
    factor: Scalar,
    /// What it proves to know.
    witness: Scalar,
}

impl Key {
    /// In `Poprf` it divides by the secret key plus the tweak, so the proof goes the other way.
    fn new(context: &Context, secret_key: &[u8], info: &[u8]) -> Result<Self> {
        let (order, k) = (context.group.order(), *context.secret(secret_key)?);
        if context.mode != OprfMode::Poprf {
            return Ok(Self { factor: k, witness: k });
        }
        let t = NonZero::new(order.add(&k, &tweak(context, info)?)).ok_or(Fault::UnusableInfo)?;
        Ok(Self { factor: order.invert(&t), witness: *t })
    }
}

fn tweak(context: &Context, info: &[u8]) -> Result<Scalar> {
    context.scalar(&[b"Info", &framed(&[info])?])
}

fn statement<'a>(
    context: &'a Context,
    key: SecretPoint,
    [blinded, evaluated]: [&'a Elements; 2],
) -> Statement<'a> {
    let is_reversed = context.mode == OprfMode::Poprf;
    let lists = if is_reversed { [evaluated, blinded] } else { [blinded, evaluated] };
    Statement { context, key, lists }
}

/// The function's value, from the input's element times the key.
fn output(context: &Context, input: &[u8], info: &[u8], point: &SecretPoint) -> Result<Digest> {
    let info = if context.mode == OprfMode::Poprf { framed(&[info])? } else { Vec::new() };
    let (input, point) = (framed(&[input])?, framed(&[&context.encode(point)])?);
    Ok(context.hash(&[&input, &info, &point, b"Finalize"]))
}

fn blind_evaluate(context: &Context, key: &Key, entropy: &[u8], call: &Call) -> Answer {
    let (group, mut blinded) = (context.group, Elements::default());
    let items = call.sift(|Operand { bytes }| {
        element(group, bytes).map(|point| blinded.push(point, bytes.to_vec()))
    })?;
    require((1..=LONGEST).contains(&call.items_read()), Fault::BadRequest)?;
    items.together(&mut |_, out| {
        let mut evaluated = Elements::default();
        for points in blinded.points.chunks(AT_ONCE) {
            for product in group.mul(&vec![key.factor; points.len()], points) {
                // It is the answer.
                let product = product.declassify().into();
                evaluated.push(product, context.encode(&product));
            }
        }
        let mut proof = Vec::new();
        if context.mode != OprfMode::Oprf {
            // The client computes it too.
            let public_key = group.mul_base(&[key.witness])[0].declassify().into();
            proof = statement(context, public_key, [&blinded, &evaluated])
                .prove(&key.witness, entropy)?;
        }
        let evaluated = evaluated.bytes.iter().map(Vec::as_slice).collect();
        Evaluation { evaluated, proof: &proof }.write(out);
        Ok(())
    })
}

fn finalize(context: &Context, key: &[u8], proof: &[u8], info: &[u8], call: &Call) -> Answer {
    let (group, is_verifiable) = (context.group, context.mode != OprfMode::Oprf);
    let mut key = is_verifiable.then(|| element(group, key)).transpose()?;
    if let (Some(key), OprfMode::Poprf) = (&mut key, context.mode) {
        *key = group.add(&[*key, group.mul_base(&[tweak(context, info)?])[0]]);
        require(!key.is_identity().declassify(), Fault::UnusableInfo)?;
    }
    let (mut inputs, mut blinds) = (Vec::new(), Vec::new());
    let (mut blinded, mut evaluated) = (Elements::default(), Elements::default());
    let items = call.sift(|item: FinalizeItem| {
        let (blind, point) = (context.secret(item.blind)?, element(group, item.evaluated)?);
        if is_verifiable {
            blinded.push(element(group, item.blinded)?, item.blinded.to_vec());
        }
        evaluated.push(point, item.evaluated.to_vec());
        blinds.push(group.order().invert(&blind));
        inputs.push(item.input);
        Ok(())
    })?;
    require((1..=LONGEST).contains(&call.items_read()), Fault::BadRequest)?;
    items.together(&mut |_, out| {
        if let Some(key) = key {
            statement(context, key, [&blinded, &evaluated]).verify_vartime(proof)?;
        }
        let runs = blinds.chunks(AT_ONCE).zip(evaluated.points.chunks(AT_ONCE));
        let points = runs.flat_map(|(blinds, points)| group.mul(blinds, points));
        let outputs = inputs.iter().zip(points).map(|(input, p)| output(context, input, info, &p));
        let outputs: Vec<_> = outputs.collect::<Result<_>>()?;
        Vec::from_iter(outputs.iter().map(|output| &**output)).write(out);
        Ok(())
    })
}
