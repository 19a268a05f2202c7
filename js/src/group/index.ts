export type { EdwardsGroup, Group, HashToGroupOptions, Scalars } from '../api/group-types.js';
export { CurvecraftError, type ErrorCode } from '../errors.js';
export { groupOf } from './group-of.js';
