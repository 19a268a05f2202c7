/** The stable cause of a {@link CurvecraftError}. */
export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'INVALID_SECRET_KEY'
  | 'INVALID_PUBLIC_KEY'
  | 'INVALID_SIGNATURE'
  | 'INVALID_KEY_FILE'
  | 'DECRYPTION_FAILED'
  | 'UNKNOWN_CURVE'
  | 'UNSUPPORTED'
  | 'LIMIT_EXCEEDED'
  | 'BACKEND_UNAVAILABLE'
  | 'RANDOM_UNAVAILABLE';

/** Every error that the package throws. Match on `code`; the message is for people. */
export class CurvecraftError extends Error {
  override readonly name = 'CurvecraftError';
  /** The cause, which stays the same from release to release. */
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/**
 * The error for a `cause` that the host threw. An overflow of the engine's stack says nothing of
 * the host and passes, so it goes on as it is.
 */
export function hostError(code: ErrorCode, message: string, cause: unknown): unknown {
  return isOverflow(cause) ? cause : new CurvecraftError(code, message, { cause });
}

/** Whether `error` is an overflow of the stack, which each engine words in its own way. */
export function isOverflow(error: unknown): boolean {
  return /call stack size|much recursion/.test(`${(error as Error | undefined)?.message}`);
}
