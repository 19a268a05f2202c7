// What the page may ask of the worker. Each job's code loads on first use, so a race never waits for
// the lab.
import type { Emit } from '../protocol.js';

/** The loader of each function that the page may ask for. */
export const JOBS = {
  race: async () => (await import('./race.js')).race,
  methods: async () => (await import('./grid.js')).methods,
  grid: async () => (await import('./grid.js')).grid,
  papers: async () => (await import('./papers.js')).listPapers,
  experiments: async () => (await import('./papers.js')).experiments,
  more: async () => (await import('./budget.js')).more,
  makeKeys: async () => (await import('./playground.js')).makeKeys,
  derive: async () => (await import('./playground.js')).derive,
  checkPublicKey: async () => (await import('./playground.js')).checkPublicKey,
  sign: async () => (await import('./playground.js')).sign,
  hashOf: async () => (await import('./playground.js')).hashOf,
  verify: async () => (await import('./playground.js')).verify,
  agree: async () => (await import('./playground.js')).agree,
  encrypt: async () => (await import('./playground.js')).encrypt,
  decrypt: async () => (await import('./playground.js')).decrypt,
  group: async () => (await import('./classroom.js')).group,
  signature: async () => (await import('./classroom.js')).signature,
  walk: async () => (await import('./walk.js')).walk,
};

type Jobs = { [J in keyof typeof JOBS]: Awaited<ReturnType<(typeof JOBS)[J]>> };

/** A function of the worker. It takes an order, may emit updates, and ends with a result. */
export type Job = keyof Jobs;
/** The argument of a job. */
export type OrderOf<J extends Job> = Parameters<Jobs[J]>[0];
/** What a job emits on its way. */
export type UpdateOf<J extends Job> =
  Parameters<Jobs[J]> extends [unknown, Emit<infer U>] ? U : never;
/** What a job ends with. */
export type ResultOf<J extends Job> = Awaited<ReturnType<Jobs[J]>>;

/** From the page. */
export interface Request {
  id: number;
  job: Job;
  order: unknown;
}
