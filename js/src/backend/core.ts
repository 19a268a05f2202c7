/** Which part of the core answers a request. Each is a WebAssembly module of its own. */
export type Service = 'curve' | 'lab' | 'keys';

/** One service of the core, in the addon or in WebAssembly: bytes in, bytes out. */
export interface Core {
  readonly name: 'native' | 'wasm';
  /** Why Node is not on the addon, unless that was asked for. */
  readonly fallbackReason?: string;
  /** The addon only: how many threads Node's pool has. */
  readonly poolSize?: number;

  /**
   * Answers the request in the first `length` bytes of `frame`, and leaves no copy of it anywhere.
   * The answer replaces the request, and its length is returned; an answer too long for `frame`
   * is returned itself. `table` is public data that the request refers to.
   */
  call(frame: Uint8Array, length: number, table?: Uint8Array): number | Uint8Array;

  /** The addon only: copies `request` at once and answers it on Node's thread pool. */
  callAsync?(request: Uint8Array): Promise<Uint8Array>;
}

/** A core that is loaded on first use. Making one does no work. */
export interface LazyCore {
  /** Loads it now if need be. Throws `BACKEND_UNAVAILABLE`. */
  get(): Core;
  /** Loads it without compiling on this thread. Rejects with `BACKEND_UNAVAILABLE`. */
  ready(): Promise<Core>;
}

/** What a host decides: the addon, or else WebAssembly and perhaps the reason for it. */
export interface BackendChoice {
  readonly addon?: Core;
  readonly fallbackReason?: string;
}
