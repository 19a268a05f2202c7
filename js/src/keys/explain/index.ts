import { ask } from '../../api/request.js';
import type { Message } from '../../api/types.js';
import { type Bytes, copyBytes, expectBytes, expectText } from '../../bytes.js';
import { KEYS_CURVES_OF } from '../../derived/protocol.js';
import { CurvecraftError } from '../../errors.js';
import { namingOf } from '../../names.js';
import { encodeUtf8 } from '../../vendor/utf8.js';
import { areEqual, expectKeyCurve, isSec1 } from '../curve.js';
import { importKeyFor } from '../import.js';
import { service } from '../service.js';
import type { Explanation, SigningCurve } from '../types.js';
import { layoutsOf, unlessRefused } from './layouts.js';
import { phraseOf } from './remark.js';
import { guesses } from './signed.js';

/**
 * Says why a signature does or does not verify, by trying the usual mistakes. It is for debugging:
 * never let its result decide whether to trust a message.
 *
 * @example
 * explainSignature(p256, signature, 'hello', publicKey).explanation;
 */
export function explainSignature<C extends SigningCurve>(
  curve: C,
  signature: Uint8Array,
  message: Message,
  publicKey: Uint8Array,
): Explanation<NonNullable<Parameters<C['verify']>[3]>>;
export function explainSignature(
  signer: unknown,
  signature: unknown,
  message: unknown,
  publicKey: unknown,
): Explanation<object> {
  const curve = expectKeyCurve(signer);
  if (!('verify' in curve)) {
    const refusal = `curve must be one that signs, but ${curve.name} only agrees on keys`;
    throw new CurvecraftError('INVALID_ARGUMENT', refusal);
  }
  const given = copyBytes(expectBytes(signature, 'signature'));
  const text = expectText(message, 'message');
  const bytes = typeof text === 'string' ? encodeUtf8(text) : copyBytes(text);
  const key = copyBytes(expectBytes(publicKey, 'publicKey'));
  try {
    const found = search(curve, given, bytes, key);
    if (found) return found;
    // The halves of a key pair are easily swapped, above all where they have one length.
    const derived = unlessRefused(() => curve.getPublicKey(key));
    const cause =
      derived && search(curve, given, bytes, derived)
        ? "the key is the signer's secret key: pass its public key"
        : !curve.isValidPublicKey(key) && keyTrouble(curve, key);
    if (cause) return { explanation: `The signature cannot verify, because ${cause}.` };
    return { explanation: unexplained(curve, given, key) };
  } finally {
    key.fill(0);
  }
}

function keyTrouble(curve: SigningCurve, key: Bytes): string {
  const read = (raw?: 'public'): unknown => unlessRefused(() => importKeyFor(curve, key, { raw }));
  if (read()) return 'the key is a key file: read it with importKeyFor';
  if (read('public'))
    return "the key is in another bare form: read it with importKeyFor and { raw: 'public' }";
  const others = ask(service, KEYS_CURVES_OF, { point: key }).filter((name) => name !== curve.name);
  if (others.length > 0)
    return `the key is of another curve than ${curve.name}: it fits ${others.join(' or ')}`;
  return `the key is no point of ${curve.name}: it is damaged, or of another curve`;
}

const isSm2 = (curve: SigningCurve): boolean =>
  isSec1(curve) && namingOf(curve.name).signing === 'sm2';

/** The mistake that explains the signature, if one does. */
function search(
  curve: SigningCurve,
  signature: Bytes,
  message: Bytes,
  key: Bytes,
): Explanation<object> | undefined {
  // Under the rules of ZIP 215 a key of small order may yet verify.
  const mayVerify = isSec1(curve)
    ? curve.isValidPublicKey(key)
    : key.length === curve.lengths.publicKey;
  const layouts = mayVerify ? layoutsOf(curve, signature) : [];
  if (layouts.length === 0) return undefined;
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
    const all = [remark, ...guess.remarks].filter((each) => each !== undefined);
    const [remarks, findings] = [phraseOf(all), all.map(([finding]) => finding)];
    const isHigh =
      isSec1(curve) &&
      !isSm2(curve) &&
      !areEqual(compact, curve.convertSignature(compact, 'compact', 'compact', { lowS: true }));
    const high = isHigh
      ? '; its s is high, which lowS verifiers such as Bitcoin and Ethereum refuse'
      : '';
    if (!accepted)
      return { explanation: `The signature is this key's, but ${remarks}${high}.`, findings };
    const how = remarks ? `with other options, as ${remarks}` : 'as it is';
    return {
      explanation: `The signature verifies ${how}${high}.`,
      findings,
      options: optionsOf(accepted),
    };
  }
  return undefined;
}

function unexplained(curve: SigningCurve, signature: Bytes, key: Bytes): string {
  const { name, lengths } = curve;
  if (layoutsOf(curve, signature).length === 0) {
    const forms = isSec1(curve)
      ? `neither DER, nor the ${lengths.signature} bytes of r and s in the range of ${name}`
      : `fewer than the ${lengths.signature} of ${name}`;
    return `The signature's ${signature.length} bytes are ${forms}: it is damaged, or of another curve.`;
  }
  // A compressed point of one curve is a point of another half of the time.
  const isCompressed = !isSec1(curve) || key.length === curve.lengths.compressedPublicKey;
  const causes = [
    'another message',
    `another key${isCompressed ? ', perhaps of another curve' : ''}`,
    ...(isSm2(curve) ? ["another signer's ID"] : []),
    ...(name.startsWith('ed') ? ['another context'] : []),
  ];
  const form =
    signature.length === lengths.signature || isSec1(curve)
      ? 'is well formed, but'
      : 'is too long, and';
  return `The signature ${form} no usual mistake explains it: it is damaged, or for ${causes.join(' or ')}.`;
}
