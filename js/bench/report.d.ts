// The JSON that `npm run bench:peers -- --json FILE` writes. The benchmark page loads it too.
import type { Operation, SpeedUp } from 'curvecraft/bench';

/** One run of the benchmark. */
export interface Report {
  format: 'curvecraft-bench';
  /** Raised when a field changes its meaning or goes away. */
  version: 1;
  /** ISO 8601. */
  date: string;
  machine: { cpu: string; cores: number; platform: string; node: string };
  /** Each library's version. That of `node:crypto` names its OpenSSL. */
  libraries: Record<'curvecraft' | 'node:crypto', string> & Partial<Record<Library, string>>;
  results: Result[];
  scaling: Scaling[];
  startup: Startup[];
  dropIns?: DropIn[];
}

export type Library =
  | 'curvecraft'
  | 'node:crypto'
  | '@noble/curves'
  | 'WebCrypto'
  | 'secp256k1'
  | 'tiny-secp256k1'
  | 'sodium-native'
  | 'libsodium-wrappers'
  | 'sm-crypto';

export type Backend = 'native' | 'wasm';

export type { Operation };

/** In JSON, a `high` of `Infinity` is `null`. */
export type Lead = SpeedUp;

/** How far a row can be trusted. */
export interface Measured {
  isSettled: boolean;
  /** In `npm run figures`, the microseconds that a fixed piece of work took meanwhile. */
  yardstick?: number | undefined;
}

/** One operation on one thread, raced in interleaved rounds. */
export interface Result extends Measured {
  /** The export name. */
  curve: string;
  backend: Backend;
  kernels: string[];
  operation: Operation;
  /** curvecraft first, then each peer that has this curve and operation. */
  rates: Rate[];
}

/** Operations a second, counting each item of a batch. */
export interface Rate {
  library: Library;
  best: number;
  median: number;
  worst: number;
  rounds: number;
  /** For a peer, curvecraft's lead over it, from the rounds in which both ran. */
  lead?: Lead | undefined;
}

/** A batch on the addon: on one thread, and in its `Async` form on the thread pool. */
export interface Scaling extends Measured {
  curve: string;
  operation: 'signEach' | 'verifyEach' | 'ecdhEach';
  items: number;
  /** Operations a second, in the median round. */
  sync: number;
  async: number;
  /** Of `async` over `sync`. */
  gain: Lead;
}

/** From the start of the import to the first signature, in a new process. */
export interface Startup {
  curve: string;
  library: Library;
  /** For curvecraft. */
  backend?: Backend;
  /** The median. */
  milliseconds: number;
}

/** One call of a drop-in. The rates are operations a second, in the median round. */
export interface DropIn extends Measured {
  name: string;
  curve: string;
  backend: Backend;
  operation: Operation;
  dropIn: number;
  original: number;
  /** Our own API on the same work. */
  own: number;
  /** The drop-in's lead over the original, and over our own API. */
  leads: Lead[];
}
