// The messages between the page and its worker, which does all the arithmetic.

/** Sends an update to the page. */
export type Emit<Update> = (update: Update) => void;

/** From the worker: any number of updates, and then a result or an error. */
export type Reply = { id: number } & (
  | { update: unknown }
  | { result: unknown }
  | { error: string; input?: string | undefined; curve?: string | undefined }
);

/** What every update of a measuring job says. */
export interface Progress {
  /** From 0 to 1. */
  progress: number;
  /** The milliseconds that the job has taken, and the most that it means to take. */
  spent: number;
  budget: number;
  /** What is being measured. */
  doing: string;
  /** The kernels of the curve at work. */
  kernels: string[];
  /** The step of the worker's clock, in milliseconds. */
  tick: number;
}

/** What a measuring job ends with. */
export interface Ending {
  /** How many of its trials are not settled, out of how many. */
  open: number;
  total: number;
  /** The most milliseconds that the job `more` would take. */
  budget: number;
}

/** A job's failure, with the name of the input at fault if there is one. */
export class JobError extends Error {
  constructor(
    message: string,
    readonly input?: string,
    /** The curve that this input would suit. */
    readonly curve?: string,
  ) {
    super(message);
  }
}

/** The message for code that could not be fetched. */
export const NO_DOWNLOAD = 'a part of the page did not download, so check your connection';

/** Fetches a part of the page. Each browser has its own words for a failure, and none suits a visitor. */
export const download = <T>(load: () => Promise<T>): Promise<T> =>
  load().catch(() => {
    throw new JobError(NO_DOWNLOAD);
  });

/** The message of anything thrown. */
export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
