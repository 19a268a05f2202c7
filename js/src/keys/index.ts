export { CurvecraftError, type ErrorCode } from '../errors.js';
export { exportKey } from './export.js';
export { importKeyFor } from './import.js';
export { importKey } from './import-any.js';
export { ready } from './service.js';
export type {
  ExportOptions,
  ImportedKey,
  Jwk,
  KeyFile,
  KeyFormat,
  KeyToExport,
  KeyType,
} from './types.js';
