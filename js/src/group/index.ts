export { CurvecraftError, type ErrorCode } from '../errors.js';
export { groupOf } from '../schemes/group.js';
export type { Group, Scalars } from './types.js';
