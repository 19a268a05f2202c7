// The parts of the manual that a command writes: each lies between a mark such as
// `<!-- figures: headline -->` and the next `<!-- end -->`.
import { readFileSync } from 'node:fs';
import { fromRoot, write } from './paths.js';

/** @type {(heads: string[], rows: string[][]) => string} */
export const table = (heads, rows) =>
  [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

/**
 * Replaces each marked part of a page by the text of that name.
 * @param {string} page Relative to the repository's root.
 * @param {Record<string, string>} texts
 */
export function rewrite(page, texts) {
  const marked = /(<!-- figures: ([\w-]+) -->\n).*?(?=<!-- end -->)/gs;
  const text = readFileSync(fromRoot(page), 'utf8');
  write(
    fromRoot(page),
    text.replace(marked, (_, mark, name) => `${mark}${texts[name]}\n`),
  );
}
