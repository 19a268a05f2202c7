export type {
  Ed448,
  Ed25519,
  Ed25519VerifyOptions,
  EddsaOptions,
  Schnorr,
  SchnorrSignOptions,
  Sm2,
  Sm2EncryptionOptions,
  Sm2ExchangeOptions,
  Sm2ExchangeResult,
  X448,
  X25519,
} from './api/scheme-types.js';
export type {
  AsyncOptions,
  Backend,
  ConvertOptions,
  Curve,
  CurveParams,
  EcdhItem,
  EcdhOptions,
  HashName,
  HashOptions,
  KeyPair,
  Lengths,
  Message,
  Prepared,
  PreparedKey,
  PublicKeyOptions,
  RecoverItem,
  RecoverOptions,
  SignatureFormat,
  SignatureParts,
  Signer,
  SignItem,
  SignOptions,
  VerifyItem,
  VerifyOptions,
} from './api/types.js';
export type { Bytes } from './bytes.js';
export * from './derived/exports.js';
export { CurvecraftError, type ErrorCode } from './errors.js';
export { type CurveName, listCurves } from './names.js';
export { getCurve } from './registry.js';
