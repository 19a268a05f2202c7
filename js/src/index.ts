export type {
  AsyncOptions,
  Backend,
  Curve,
  CurveParams,
  EcdhItem,
  EcdhOptions,
  HashName,
  HashOptions,
  KeyPair,
  Lengths,
  Message,
  PreparedKey,
  PublicKeyOptions,
  RecoverOptions,
  SignatureFormat,
  SignItem,
  SignOptions,
  VerifyItem,
  VerifyOptions,
} from './api/types.js';
export type { Bytes } from './bytes.js';
export { b163 } from './curves/b163.js';
export { b233 } from './curves/b233.js';
export { b283 } from './curves/b283.js';
export { b409 } from './curves/b409.js';
export { b571 } from './curves/b571.js';
export { brainpoolP256r1 } from './curves/brainpoolP256r1.js';
export { brainpoolP384r1 } from './curves/brainpoolP384r1.js';
export { brainpoolP512r1 } from './curves/brainpoolP512r1.js';
export { k163 } from './curves/k163.js';
export { k233 } from './curves/k233.js';
export { k283 } from './curves/k283.js';
export { k409 } from './curves/k409.js';
export { k571 } from './curves/k571.js';
export { p192 } from './curves/p192.js';
export { p224 } from './curves/p224.js';
export { p256 } from './curves/p256.js';
export { p384 } from './curves/p384.js';
export { p521 } from './curves/p521.js';
export { secp160r1 } from './curves/secp160r1.js';
export { secp256k1 } from './curves/secp256k1.js';
export { sect239k1 } from './curves/sect239k1.js';
export { sm2 } from './curves/sm2.js';
export { wtls5 } from './curves/wtls5.js';
export { CurvecraftError, type ErrorCode } from './errors.js';
export { type CurveName, listCurves } from './names.js';
export { getCurve } from './registry.js';
