import type { Curve, Message } from '../../api/types.js';
import { type Bytes, copyBytes, expectBytes, expectText, wrongType } from '../../bytes.js';
import { namingOf } from '../../names.js';
import { withFrame } from '../../wire/frame.js';
import { areEqual } from '../checks.js';
import { expectHolder, isCurve } from '../holder.js';
import { importKeyFor } from '../import.js';
import { withScratch } from '../scratch.js';
import { curvesOf } from '../service.js';
import type { Explanation } from '../types.js';
import { layoutsOf, unlessRefused } from './layouts.js';
import { guesses } from './signed.js';

/**
 * Says why a signature does or does not verify, by trying the usual mistakes. It is for debugging:
 * never let its result decide whether to trust a message.
 *
 * @example
 * explainSignature(p256, signature, 'hello', publicKey).explanation;
 */
export function explainSignature(
  curve: Curve,
  signature: Uint8Array,
  message: Message,
  publicKey: Uint8Array,
): Explanation {
  if (!isCurve(expectHolder(curve)))
    throw wrongType('curve', 'a curve that signs by ECDSA or SM2', curve);
  const given = copyBytes(expectBytes(signature, 'signature'));
  const text = withFrame((frame) => {
    frame.text(expectText(message, 'message'));
    return copyBytes(frame.view().subarray(4));
  });
  const key = copyBytes(expectBytes(publicKey, 'publicKey'));
  if (curve.isValidPublicKey(key)) return search(curve, given, text, key);
  return { explanation: `The signature cannot verify, because ${keyTrouble(curve, key)}.` };
}

function keyTrouble(curve: Curve, key: Bytes): string {
  const read = (raw?: 'public'): unknown => unlessRefused(() => importKeyFor(curve, key, { raw }));
  if (read()) return 'the key is a key file: read it with importKeyFor';
  if (read('public'))
    return "the key is not a SEC 1 point: read it with importKeyFor and { raw: 'public' }";
  const others = withScratch((scratch) => curvesOf(scratch, key)).filter(
    (name) => name !== curve.name,
  );
  if (others.length > 0)
    return `the key is of another curve than ${curve.name}: it fits ${others.join(' or ')}`;
  return `the key is no point of ${curve.name}: it is damaged, or of another curve`;
}

function search(curve: Curve, signature: Bytes, message: Bytes, key: Bytes): Explanation {
  const layouts = layoutsOf(curve, signature);
  if (layouts.length === 0) {
    const forms = `DER, nor the ${curve.lengths.signature} bytes of r and s in the range of ${curve.name}`;
    return {
      explanation: `The signature's ${signature.length} bytes are neither ${forms}: it is damaged, or of another curve.`,
    };
  }
  const isSm2 = namingOf(curve.name).signing === 'sm2';
  for (const guess of guesses(curve, message, key)) {
    const found = layouts.filter(({ compact }) => guess.holds(compact));
    if (found.length === 0) continue;
    const optionsOf = ({ format }: (typeof found)[number]) =>
      format && guess.options && { ...(format !== 'compact' && { format }), ...guess.options };
    // A recovery id may be wrong, which only `verify` itself can tell.
    const accepted = found.find(
      (layout) => optionsOf(layout) && curve.verify(signature, message, key, optionsOf(layout)),
    );
    const { compact, remark } =
      accepted ?? found.find(({ format }) => !guess.options || !format) ?? found[0];
    const remarks = [remark, ...guess.remarks].filter(Boolean).join('; and ');
    const isHigh =
      !isSm2 &&
      !areEqual(compact, curve.convertSignature(compact, 'compact', 'compact', { lowS: true }));
    const high = isHigh
      ? '; its s is high, which lowS verifiers such as Bitcoin and Ethereum refuse'
      : '';
    if (!accepted) return { explanation: `The signature is this key's, but ${remarks}${high}.` };
    const how = remarks ? `with other options, as ${remarks}` : 'as it is';
    return { explanation: `The signature verifies ${how}${high}.`, options: optionsOf(accepted) };
  }
  // A compressed point of one curve is a point of another half of the time.
  const isCompressed = key.length === curve.lengths.compressedPublicKey;
  const causes = [
    'another message',
    `another key${isCompressed ? ', perhaps of another curve' : ''}`,
    ...(isSm2 ? ["another signer's ID"] : []),
  ];
  return {
    explanation: `The signature is well formed, but no usual mistake explains it: it is damaged, or for ${causes.join(' or ')}.`,
  };
}
