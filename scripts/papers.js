// `npm run papers`: the command's `papers`. With `--docs` it writes the results into the manual.
import { spawnSync } from 'node:child_process';
import { sectionOf } from './papers-manual.js';
import { rewrite } from './support/manual.js';
import { fromRoot, readJson } from './support/paths.js';
import { main, run } from './support/process.js';

const COMMAND = [fromRoot(readJson(fromRoot('package.json')).bin.curvecraft), 'papers'];

async function writeDocs() {
  const json = await run(process.execPath, [...COMMAND, '--json'], { capture: true });
  const { machine, papers } = JSON.parse(json);
  const where = `${machine.cpu}, Node ${machine.node}, ${machine.backend} backend`;
  /** @type {Record<string, string>} */
  const texts = { machine: `The figures are from one run on this machine: ${where}.` };
  for (const { id, rows } of papers) texts[id] = sectionOf(rows);
  rewrite('docs/lab/papers.md', texts);
}

const given = process.argv.slice(2);
if (given.join() === '--docs') await main(writeDocs);
else {
  const { status } = spawnSync(process.execPath, [...COMMAND, ...given], { stdio: 'inherit' });
  process.exitCode = status ?? 1;
}
