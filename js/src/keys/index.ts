export { CurvecraftError, type ErrorCode } from '../errors.js';
export { explainSignature } from './explain/index.js';
export { exportKey } from './export.js';
export { importKeyFor } from './import.js';
export { importKey } from './import-any.js';
export { ready } from './service.js';
export type {
  Explanation,
  ExportOptions,
  ImportedKey,
  ImportedOctetKey,
  ImportForOptions,
  ImportOptions,
  Jwk,
  KeyFile,
  KeyFormat,
  KeyToExport,
  KeyType,
  OctetJwk,
  OctetKeyToExport,
} from './types.js';
