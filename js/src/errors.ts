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

/** What an error may say beside its code and its message. */
export interface ErrorDetails {
  readonly reason?: string | undefined;
  readonly index?: number | undefined;
  readonly cause?: unknown;
}

/** Every error that the package throws. Match on `code` and `reason`; the message is for people. */
export class CurvecraftError extends Error {
  override readonly name = 'CurvecraftError';
  /** The cause, which stays the same from release to release. */
  readonly code: ErrorCode;
  /** A short name such as `password-required`, where one code has several causes. It is stable too. */
  declare readonly reason?: string;
  /** The place of the item at fault, if the call was given a list. */
  declare readonly index?: number;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message, details);
    this.code = code;
    if (details.reason !== undefined) this.reason = details.reason;
    if (details.index !== undefined) this.index = details.index;
  }
}

/**
 * The error for a `cause` that the host threw. An overflow of the engine's stack says nothing of
 * the host and passes, so it goes on as it is.
 */
export function hostError(
  code: ErrorCode,
  message: string,
  cause: unknown,
  reason?: string,
): unknown {
  return isOverflow(cause) ? cause : new CurvecraftError(code, message, { cause, reason });
}

/** As many arguments as take more stack than any call of the core. */
const STACK_PROBE = 1 << 14;

/**
 * Whether `error`, which was caught just now, is an overflow of the stack. Engines throw the same
 * class when memory is short, so this looks at how much stack is left.
 */
export function isOverflow(error: unknown): boolean {
  const name = (error as Error | undefined)?.name;
  if (name !== 'RangeError' && name !== 'InternalError') return false;
  try {
    Math.max(...new Uint8Array(STACK_PROBE));
    return false;
  } catch {
    return true;
  }
}
