// Has the package load a module that tracks secrets, and marks them in each request that it sends.
// It knows nothing of a request's format: it looks for the secrets' own bytes.
import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { fromRoot } from '../../../scripts/support/paths.js';
import { demand } from '../refusal.js';
import { SHADOW } from './rules.js';
import { withShadows } from './shadow.js';

const require = createRequire(import.meta.url);

/** Bytes count as secret if a run of this many is part of a secret. */
const RUN = 8;

/** A request that turns its loops more often is taken never to end. */
const MOST_TURNS = 5e7;

/** @type {(bytes: Uint8Array) => bigint[]} */
function runsOf(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return Array.from({ length: bytes.length - RUN + 1 }, (_, at) => view.getBigUint64(at));
}

/** @typedef {Uint8Array | { sec1: Uint8Array }} Secret The form of a SEC 1 point is public, and its sign is not. */

/** Replaces a property until the function that it returns is called. @type {(owner: object, key: string, value: unknown) => () => void} */
function replace(owner, key, value) {
  const old = Object.getOwnPropertyDescriptor(owner, key);
  Object.defineProperty(owner, key, {
    value,
    configurable: true,
    writable: true,
    enumerable: true,
  });
  return () =>
    void (old ? Object.defineProperty(owner, key, old) : Reflect.deleteProperty(owner, key));
}

export class Tracker {
  /** Runs of all that the CSPRNG has given. @type {Set<bigint>} */
  #drawn = new Set();
  /** Runs of this call's secrets, and of what its answers have made of them. @type {Set<bigint>} */
  #secret = new Set();
  /** Those that a request of this call had. @type {Set<bigint>} */
  #met = new Set();
  /** This call's compressed points. @type {Uint8Array[]} */
  #signed = [];
  #draws = 0;
  #leak = 0;

  /** @param {Uint8Array} module */
  constructor(module) {
    this.tracking = withShadows(module);
  }

  /** Bytes that look random, and are the same on each run. @param {number} length */
  random(length) {
    const hash = createHash('shake256', { outputLength: length });
    return new Uint8Array(hash.update(`${this.#draws++}`).digest());
  }

  /**
   * Does `work` on a new copy of the package, which gets the tracking module where it would compile
   * `shipped`.
   * @param {Uint8Array} shipped
   * @param {(load: (path: string) => any) => void} work
   */
  within(shipped, work) {
    const [tracker, { Module, Instance }] = [this, WebAssembly];
    const evict = () => {
      for (const path of Object.keys(require.cache)) {
        if (path.startsWith(fromRoot('dist'))) delete require.cache[path];
      }
    };
    const undo = [
      replace(process, 'env', { ...process.env, CURVECRAFT_BACKEND: 'wasm' }),
      replace(WebAssembly, 'Module', function compile(/** @type {Uint8Array} */ bytes) {
        demand(Buffer.compare(bytes, shipped) === 0, 'the package loads another module');
        return new Module(tracker.tracking.bytes);
      }),
      replace(
        WebAssembly,
        'Instance',
        function instantiate(/** @type {WebAssembly.Module} */ module) {
          return { exports: tracker.#watched(new Instance(module).exports) };
        },
      ),
      replace(crypto, 'getRandomValues', (/** @type {Uint8Array} */ bytes) => {
        bytes.set(this.random(bytes.length));
        for (const run of runsOf(bytes)) this.#drawn.add(run);
        // A hedge is the start of a draw, with a counter in its first byte.
        const [first] = runsOf(bytes);
        for (let count = 0n; count < 256n; count++) this.#drawn.add(first ^ (count << 56n));
        return bytes;
      }),
      evict,
    ];
    try {
      evict();
      work(require);
    } finally {
      for (const step of undo) step();
    }
  }

  /**
   * Makes a call, and refuses if one of `secrets`, or a random byte, steers the module.
   * @param {string} name
   * @param {Secret[]} secrets
   * @param {() => unknown} call
   */
  check(name, secrets, call) {
    const runs = secrets.flatMap((each) => runsOf('sec1' in each ? each.sec1.subarray(1) : each));
    this.#signed = secrets.flatMap((each) =>
      'sec1' in each && each.sec1[0] < 4 ? [each.sec1] : [],
    );
    [this.#secret, this.#met, this.#leak] = [new Set(runs), new Set(), 0];
    call();
    demand(!this.#leak, `in ${name}, a secret reaches ${this.tracking.sites[this.#leak - 1]}`);
    const areMarked = this.#met.size > 0 && runs.every((run) => this.#met.has(run));
    demand(areMarked, `the secrets of ${name} are not found in its requests`);
    [this.#secret, this.#signed] = [new Set(), []];
  }

  /** The exports of an instance, as the glue is to see them. @param {any} exports */
  #watched(exports) {
    const memory = new Uint8Array(exports.memory.buffer);
    const shadows = memory.subarray(SHADOW);
    // The package would drop an instance that looks this large, and its tables with it.
    replace(memory.buffer, 'byteLength', 0);
    /** What the glue has allocated for the next call. @type {[number, number][]} */
    const blocks = [];
    const globals = Object.keys(exports).filter((name) => /^(leak|param)/.test(name));
    /** @type {(name: string, args: number[]) => any} */
    const enter = (name, args) => {
      for (const name of globals) exports[name].value = name.endsWith('i64') ? 0n : 0;
      exports.turns.value = MOST_TURNS;
      const result = exports[name](...args);
      this.#leak ||= exports.leak.value;
      return result;
    };
    return {
      memory: exports.memory,
      __wbindgen_free: (/** @type {number[]} */ ...args) => enter('__wbindgen_free', args),
      __wbindgen_malloc: (/** @type {number} */ size, /** @type {number} */ alignment) => {
        const start = enter('__wbindgen_malloc', [size, alignment]);
        blocks.push([start, start + size]);
        return start;
      },
      serve: (/** @type {number[]} */ ...args) => {
        for (const [start, end] of blocks.splice(0)) {
          for (const [at, run] of runsOf(memory.subarray(start, end)).entries()) {
            if (!this.#secret.has(run) && !this.#drawn.has(run)) continue;
            this.#met.add(run);
            shadows.fill(255, start + at, start + at + RUN);
            if (this.#signed.some((point) => runsOf(point)[1] === run))
              shadows[start + at - 1] |= 1;
          }
        }
        const [start, length] = enter('serve', args);
        // What is secret in an answer, such as the state of a hash, may come back in a request.
        for (const [at, run] of runsOf(memory.subarray(start, start + length)).entries()) {
          if (run && shadows.subarray(start + at, start + at + RUN).every(Boolean))
            this.#secret.add(run);
        }
        if (exports.result1_i32.value)
          this.#leak ||= this.tracking.sites.push("an answer's length");
        return [start, length];
      },
    };
  }
}
