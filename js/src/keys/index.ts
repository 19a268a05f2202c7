export { CurvecraftError, type ErrorCode } from '../errors.js';
export { explainSignature } from './explain/index.js';
export { exportKey } from './export.js';
export { importKeyFor } from './import.js';
export { importKey, importKeySet } from './import-any.js';
export { ready } from './service.js';
export type {
  Explanation,
  ExportOptions,
  FileCurve,
  ImportedKey,
  ImportForOptions,
  ImportOptions,
  ImportSetOptions,
  Jwk,
  KeyCurve,
  KeyFile,
  KeyFormat,
  KeyToExport,
  KeyType,
  OctetJwk,
} from './types.js';
