export { CurvecraftError, type ErrorCode } from '../errors.js';
export { DST, withGroup } from './groups.js';
export type { Keys, Library, Subject } from './library.js';
export { type NodeCrypto, nodeCrypto } from './node-crypto.js';
export { OPERATIONS, type Operation } from './operations.js';
export {
  type Lane,
  type RaceOptions,
  type RaceTaskOptions,
  race,
  raceTasks,
  type Standings,
} from './race.js';
export { type Ranking, rankCosts, type Time } from './rounds.js';
export { type Estimate, type Relation, relationOf, type SpeedUp } from './statistics.js';
export { type Clock, clockStep, type Task } from './stopwatch.js';
export { operationsOf, Workload } from './tasks.js';
export type { Trial, TrialOptions } from './trial.js';
export { webCrypto } from './web-crypto.js';
