/** The stable cause of a {@link CurvecraftError}. */
export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'INVALID_SECRET_KEY'
  | 'INVALID_PUBLIC_KEY'
  | 'INVALID_SIGNATURE'
  | 'INVALID_KEY_FILE'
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
