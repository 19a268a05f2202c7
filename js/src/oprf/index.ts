export { CurvecraftError, type ErrorCode } from '../errors.js';
export { oprfOf } from './oprf.js';
export type {
  Blinded,
  Evaluation,
  FinalizeItem,
  FinalizeOptions,
  Oprf,
  OprfMode,
  OprfOptions,
} from './types.js';
