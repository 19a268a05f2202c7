// `npm run papers`: the command's `papers`. With `--docs` it writes the results into the manual.
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { sectionOf } from './papers-manual.js';
import { rewrite } from './support/manual.js';
import { fromRoot, readJson } from './support/paths.js';
import { main, run } from './support/process.js';

const COMMAND = [fromRoot(readJson(fromRoot('package.json')).bin.curvecraft), 'papers'];

async function writeDocs() {
  const { milliseconds } = parseArgs({
    options: { docs: { type: 'boolean' }, milliseconds: { type: 'string', default: '1000' } },
  }).values;
  const args = [...COMMAND, '--json', '--milliseconds', milliseconds];
  const { machine, papers } = JSON.parse(await run(process.execPath, args, { capture: true }));
  const where = `${machine.cpu}, Node ${machine.node}, ${machine.backend} backend`;
  /** @type {Record<string, string>} */
  const texts = {
    machine: `Measured with at most ${milliseconds} ms for each comparison: ${where}.`,
  };
  for (const { id, rows } of papers) texts[id] = sectionOf(rows);
  rewrite('docs/lab/papers.md', texts);
}

const given = process.argv.slice(2);
if (given.includes('--docs')) await main(writeDocs);
else {
  const { status } = spawnSync(process.execPath, [...COMMAND, ...given], { stdio: 'inherit' });
  process.exitCode = status ?? 1;
}
