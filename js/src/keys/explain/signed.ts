// What a signer may have done with a message.
import { domains, type Sec1Domain } from '../../api/domain.js';
import type { Curve, HashName, VerifyOptions } from '../../api/types.js';
import type { Bytes } from '../../bytes.js';
import { HASH_NAMES } from '../../derived/protocol.js';
import { namingOf } from '../../names.js';
import { signatures as ecdsaOn, usualHash } from '../../schemes/ecdsa.js';
import { toHex } from '../../vendor/hex.js';
import { encodeUtf8 } from '../../vendor/utf8.js';
import { isSec1 } from '../curve.js';
import { DIGEST_NAMES, digests } from '../service.js';
import type { SigningCurve } from '../types.js';
import { spelt, unlessRefused } from './layouts.js';
import type { Remark } from './remark.js';

/** One guess. */
export interface Guess {
  holds(compact: Bytes): boolean;
  /** The options with which `verify` makes the same guess from the message as it is. */
  readonly options?: object;
  /** What sets it apart from the default. */
  readonly remarks: readonly (Remark | undefined)[];
}

/** The IDs that SM2's signers use unasked: OpenSSL 3.0's, and that of the standard's example. */
const IDS = ['', 'ALICE123@YAHOO.COM'];

/** The message, and what else may have stood for it. */
function variants(message: Bytes): [Bytes, Remark?][] {
  const found: [Bytes, Remark?][] = [[message]];
  const decoded = spelt(message);
  if (decoded)
    found.push([
      decoded,
      [
        'the message is hexadecimal or base64 text, and the bytes that it spells were signed',
        ': decode it first',
      ],
    ]);
  if (message.length <= 1 << 16) {
    const hex = toHex(message);
    for (const text of [hex, hex.toUpperCase(), `0x${hex}`]) {
      found.push([encodeUtf8(text), ["the signer took the message's hexadecimal as text"]]);
    }
    const prefix = encodeUtf8(`\x19Ethereum Signed Message:\n${message.length}`);
    found.push([
      Uint8Array.from([...prefix, ...message]),
      ["the message was signed after Ethereum's prefix (EIP-191)"],
    ]);
  }
  return found;
}

/** Each digest that ECDSA may have signed. */
function* ecdsaGuesses(
  curve: Curve,
  message: Bytes,
  key: Bytes,
  { verify }: Pick<Curve, 'verify'> = curve,
): Generator<Guess> {
  const isOfDigest = (digest: Uint8Array) => (compact: Bytes) =>
    verify(compact, digest, key, { prehashed: 'any' });
  const usual = HASH_NAMES.indexOf(usualHash(curve.params.n.toString(2).length));
  const hashRemark = (i: number): Remark =>
    i < HASH_NAMES.length
      ? [`its hash is ${DIGEST_NAMES[i]}`, `, not ${HASH_NAMES[usual]}`]
      : [
          `its hash is ${DIGEST_NAMES[i]}`,
          ": compute that digest, and pass it with prehashed: 'any'",
        ];
  for (const [bytes, remark] of variants(message)) {
    for (const [i, digest] of digests(bytes).entries()) {
      const hash = HASH_NAMES[i] as HashName | undefined;
      const options = remark || !hash ? undefined : i === usual ? {} : { hash };
      yield {
        holds: isOfDigest(digest),
        options,
        remarks: [remark, i === usual ? undefined : hashRemark(i)],
      };
      const twice: Remark = [
        `the message was hashed twice, with ${DIGEST_NAMES[i]}`,
        ': pass its digest as the message',
      ];
      yield { holds: isOfDigest(digests(digest)[i]), remarks: [remark, twice] };
    }
    const once: Remark = [
      'the message was not hashed at all, as it is a digest or was taken for one',
    ];
    const isDigest = bytes.length >= 16 && bytes.length <= 128;
    const fitted = new Uint8Array(Math.min(128, Math.max(16, bytes.length)));
    fitted.set(bytes.subarray(0, 128), Math.max(0, 16 - bytes.length));
    const prehashed = bytes.length === digests('')[usual].length || 'any';
    yield {
      holds: isOfDigest(fitted),
      options: isDigest && !remark ? { prehashed } : undefined,
      remarks: [remark, once],
    };
  }
}

function* sm2Guesses(curve: Curve, message: Bytes, key: Bytes): Generator<Guess> {
  const guess = (
    bytes: Uint8Array,
    options: VerifyOptions,
    ...remarks: (Remark | undefined)[]
  ): Guess => ({
    holds: (compact) => unlessRefused(() => curve.verify(compact, bytes, key, options)) ?? false,
    options: bytes === message ? options : undefined,
    remarks,
  });
  for (const [bytes, remark] of variants(message)) {
    const digest = digests(bytes)[HASH_NAMES.indexOf('sm3')];
    yield guess(bytes, {}, remark);
    for (const id of IDS) {
      yield guess(bytes, { id }, remark, [
        `the signer's ID is ${id ? `'${id}'` : 'empty'}`,
        ", not '1234567812345678'",
      ]);
    }
    yield guess(bytes, { prehashed: true }, remark, [
      'the message was not hashed at all, and no ID took part',
    ]);
    yield guess(digest, { prehashed: true }, remark, [
      "the message was hashed without SM2's ID",
      ': pass its sm3 digest with prehashed',
    ]);
    yield guess(digest, {}, remark, [
      'the message was hashed twice',
      ': pass its sm3 digest as the message',
    ]);
  }
  const ecdsa = ecdsaOn(domains.get(curve) as Sec1Domain);
  for (const { holds, remarks } of ecdsaGuesses(curve, message, key, ecdsa)) {
    yield {
      holds,
      remarks: [
        ["it is ECDSA on SM2's curve", ', and not the SM2 scheme that sm2.verify checks'],
        ...remarks,
      ],
    };
  }
}

/** The other options of EdDSA's `verify`. A scheme that lacks one refuses it. */
const EDDSA_OPTIONS: [object, Remark?][] = [
  [{}],
  [
    { rules: 'zip215' },
    ['it passes only by the rules of ZIP 215, which allow points of small order'],
  ],
  [{ variant: 'ph' }, ['it is of the variant that hashes the message first']],
  [
    { variant: 'ph', prehashed: true },
    ["it is of the variant ph, and the message is that one's digest"],
  ],
];

/** For a scheme that signs the message itself. */
function* eddsaGuesses(
  curve: Exclude<SigningCurve, Curve>,
  message: Bytes,
  key: Bytes,
): Generator<Guess> {
  const holds = (bytes: Bytes, options: object) => (compact: Bytes) =>
    unlessRefused(() => curve.verify(compact, bytes, key, options)) ?? false;
  for (const [bytes, remark] of variants(message)) {
    for (const [options, why] of EDDSA_OPTIONS) {
      yield {
        holds: holds(bytes, options),
        options: remark ? undefined : options,
        remarks: [remark, why],
      };
    }
    for (const [i, digest] of digests(bytes).entries()) {
      const hashed: Remark = [
        `the signer hashed the message first, with ${DIGEST_NAMES[i]}`,
        ': pass its digest as the message',
      ];
      yield { holds: holds(digest, {}), remarks: [remark, hashed] };
    }
  }
}

/** Every guess, the likeliest first. */
export function guesses(curve: SigningCurve, message: Bytes, key: Bytes): Iterable<Guess> {
  if (!isSec1(curve)) return eddsaGuesses(curve, message, key);
  if (namingOf(curve.name).signing === 'sm2') return sm2Guesses(curve, message, key);
  return ecdsaGuesses(curve, message, key);
}
