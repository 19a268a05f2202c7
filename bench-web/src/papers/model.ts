import type { PaperRow, Verdict } from 'curvecraft/lab';

/** What has been found of one paper. It has verdicts once it has all its rows. */
export interface Findings {
  rows: PaperRow[];
  verdicts: Verdict[];
}
