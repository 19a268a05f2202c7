/** Node's thread pool, as the addon uses it. */
export interface Pool {
  /** How many requests it answers at once. */
  readonly threads: number;
  /**
   * Calls `write` once a thread is free, and resolves with the answer to what that gives to `send`,
   * if anything. `send` copies the request. There is no answer if other Workers hold every thread.
   */
  answer(
    write: (send: (request: Uint8Array, table?: Uint8Array) => void) => void,
  ): Promise<Uint8Array | undefined>;
}

/** One service of the core, in the addon or in WebAssembly: bytes in, bytes out. */
export interface Core {
  readonly name: 'native' | 'wasm';
  /** Why Node is not on the addon, unless that was asked for. */
  readonly fallbackReason?: string;
  /** The addon only, and only if there is a thread to spare. */
  readonly pool?: Pool;

  /**
   * Answers the request in the first `length` bytes of `frame`, and leaves no copy of it anywhere.
   * The answer replaces the request, and its length is returned; an answer too long for `frame`
   * is returned itself. `table` is public data that the request refers to, and never changes.
   */
  call(frame: Uint8Array, length: number, table?: Uint8Array): number | Uint8Array;

  /** WebAssembly only: this core, or a new one if a call was cut short or left it large. */
  revive?(): Core;
}

/** A core that is loaded on first use. Making one does no work. */
export interface LazyCore {
  /** Loads it now if need be. Ask for it anew for each request. Throws `BACKEND_UNAVAILABLE`. */
  get(): Core;
  /** Loads it without compiling on this thread. Rejects with `BACKEND_UNAVAILABLE`. */
  ready(): Promise<Core>;
  /** Its pool, found without compiling any WebAssembly. */
  pool(): Pool | undefined;
}

/** What a host decides: the addon, or else WebAssembly and perhaps the reason for it. */
export interface BackendChoice {
  readonly addon?: Core;
  readonly fallbackReason?: string;
}
