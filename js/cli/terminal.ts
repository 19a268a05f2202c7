// Text for a terminal: escapes, tables, bars and a line of progress.

/** Control characters, and those that hide text or turn it round. */
const UNSAFE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

const escaped = (character: string): string =>
  character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** One line that a terminal shows and does not obey. */
export const printable = (text: string): string => text.replace(UNSAFE, escaped);

/** JSON of which the same is true. */
export const asJson = (value: object): string =>
  JSON.stringify(value, null, 2).split('\n').map(printable).join('\n');

/** Indented lines with the cells aligned: to the right in the columns `numeric`, else to the left. */
export function columns(rows: readonly string[][], numeric: readonly number[] = []): string[] {
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i]?.length ?? 0)));
  const pad = (cell: string, i: number): string =>
    numeric.includes(i) ? cell.padStart(widths[i]) : cell.padEnd(widths[i]);
  return rows.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd());
}

/** A bar that is `width` cells long for `most`, drawn in eighths of a cell. */
export function bar(value: number, most: number, width = 24): string {
  const eighths = Math.max(1, Math.round((8 * width * value) / most));
  return '█'.repeat(eighths >> 3) + ' ▏▎▍▌▋▊▉'[eighths & 7].trim();
}

/** A time, with its unit. */
export const microseconds = (time: number): string => `${time.toFixed(time < 1 ? 3 : 1)} µs`;

let isShowing = false;

/** Shows what is under way, on a terminal only, in place of what was shown before. */
export function progress(text: string): void {
  const { stderr } = process;
  if (!stderr.isTTY || (!text && !isShowing)) return;
  stderr.cursorTo(0);
  stderr.clearLine(0);
  stderr.write(text.slice(0, (stderr.columns || 80) - 1));
  isShowing = text !== '';
}
