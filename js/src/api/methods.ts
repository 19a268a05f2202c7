import { type Bytes, EMPTY, expectBytes } from '../bytes.js';
import * as wire from '../wire/protocol.js';
import type { Check, Method } from './call.js';
import { expectMessage, expectSecretKey, item } from './item.js';

const readBytes = (answer: Uint8Array, at: number): Bytes =>
  answer.slice(at + 2, at + 2 + answer[at + 1]);
const readVerdict = (answer: Uint8Array, at: number): boolean => answer[at] === wire.OK;

const checkSecretKey: Check = ({ domain }, secretKey) => item(expectSecretKey(domain, secretKey));
const checkPublicKey: Check = (_, publicKey) => item(EMPTY, expectBytes(publicKey, 'publicKey'));
const checkSignature: Check = ({ settings }, signature, message) =>
  item(EMPTY, EMPTY, expectBytes(signature, 'signature'), expectMessage(settings, message));
const checkSign: Check = ({ domain, settings }, message, secretKey) => {
  const checked = expectMessage(settings, message);
  return item(expectSecretKey(domain, secretKey), EMPTY, EMPTY, checked);
};
const checkVerify: Check = ({ settings }, signature, message, publicKey) => {
  const bytes = expectBytes(signature, 'signature');
  const checked = expectMessage(settings, message);
  return item(EMPTY, expectBytes(publicKey, 'publicKey'), bytes, checked);
};
const checkEcdh: Check = ({ domain }, secretKey, publicKey) =>
  item(expectSecretKey(domain, secretKey), expectBytes(publicKey, 'publicKey'));

function method<Result>(
  operation: number,
  check: Check,
  read: Method<Result>['read'],
  tolerated: number = wire.OK,
  parameters: readonly string[] = [],
): Method<Result> {
  return { operation, check, read, tolerated, parameters };
}

/** An operation with no arguments. */
export const command = (operation: number): Method<Bytes> =>
  method(operation, () => item(), readBytes);

/** `getPublicKey`. */
export const PUBLIC_KEY = /* @__PURE__ */ method(wire.PUBLIC_KEY, checkSecretKey, readBytes);
/** `convertPublicKey`. */
export const CONVERT_KEY = /* @__PURE__ */ method(wire.CONVERT_KEY, checkPublicKey, readBytes);
/** `recoverPublicKey`. */
export const RECOVER = /* @__PURE__ */ method(wire.RECOVER, checkSignature, readBytes);
/** `convertSignature` to `compact`. */
export const TO_COMPACT = /* @__PURE__ */ method(wire.TO_COMPACT, checkSignature, readBytes);
/** `convertSignature` to `der`. */
export const TO_DER = /* @__PURE__ */ method(wire.TO_DER, checkSignature, readBytes);

/** `isValidSecretKey`, for bytes that are not empty. */
export const IS_SECRET_KEY = /* @__PURE__ */ method(
  wire.CHECK_SECRET,
  (_, bytes) => item(bytes as Uint8Array),
  readVerdict,
  wire.SECRET_KEY,
);
/** `isValidPublicKey`, for bytes that are not empty. */
export const IS_PUBLIC_KEY = /* @__PURE__ */ method(
  wire.CONVERT_KEY,
  checkPublicKey,
  readVerdict,
  wire.KEY_OUTSIDE_SUBGROUP,
);

/** `sign` and `signEach`. */
export const SIGN = /* @__PURE__ */ method(wire.SIGN, checkSign, readBytes, wire.OK, [
  'message',
  'secretKey',
]);

/** `verify`, for which a bad key is an error. */
export const VERIFY = /* @__PURE__ */ method(
  wire.VERIFY,
  checkVerify,
  readVerdict,
  wire.SIGNATURE_RECOVERY,
);
/** `verifyEach`, for which a bad key is `false`. */
export const VERIFY_EACH = /* @__PURE__ */ method(
  wire.VERIFY,
  checkVerify,
  readVerdict,
  wire.KEY_OUTSIDE_SUBGROUP,
  ['signature', 'message', 'publicKey'],
);

/** `ecdh`, for which a bad public key is an error. */
export const ECDH = /* @__PURE__ */ method(wire.ECDH, checkEcdh, readBytes);
/** `ecdhEach`, for which a bad public key is `null`. */
export const ECDH_EACH = /* @__PURE__ */ method(
  wire.ECDH,
  checkEcdh,
  (answer, at) => (answer[at] === wire.OK ? readBytes(answer, at) : null),
  wire.KEY_OUTSIDE_SUBGROUP,
  ['secretKey', 'publicKey'],
);
