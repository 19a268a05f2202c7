// Runs the proofs on what is in dist/.
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { say } from '../../scripts/support/process.js';
import { assumptionsOf, formulaProver, noOtherLazySum } from './formulas/run.js';
import { onThread } from './job.js';
import { findObjdump } from './machines/x86-text.js';
import { rowOf, SHIPPED_ADDON } from './parts.js';

/** @typedef {[subject: string, prove: () => Promise<import('./report.js').Verdict[]>]} Task */

/** @type {(parts: string[], withLab: boolean) => Promise<Task[]>} */
async function formulaTasks(parts, withLab) {
  const [prove, rows] = [await formulaProver(), [...new Set(parts.map(rowOf))]];
  const families = [...new Set(rows.map(({ family }) => family))];
  /** @type {(topic: string) => Task} */
  const task = (topic) => [`formulas, ${topic}`, () => prove(topic)];
  return [
    ...(withLab ? families.map((family) => task(`${family}-lab`)) : []),
    ...families.map(task),
    ['formulas', async () => rows.map(assumptionsOf)],
    ['limb bounds', () => prove('bounds').then((files) => [...files, noOtherLazySum(files)])],
  ];
}

/** Runs the tasks on all cores, and throws unless every claim is proved. @param {Task[]} tasks */
async function runAll(tasks) {
  /** @type {string[]} */
  const refused = [];
  const work = async () => {
    for (let task = tasks.shift(); task; task = tasks.shift()) {
      const [[subject, prove], start] = [task, performance.now()];
      /** @type {import('./report.js').Verdict[]} */
      const verdicts = await prove().catch((error) => [{ name: 'all', refusal: error.message }]);
      if (verdicts.length === 0) verdicts.push({ name: 'all', refusal: 'nothing was checked' });
      const proved = verdicts
        .filter(({ refusal }) => refusal === undefined)
        .map(({ name }) => name);
      const list = proved.length > 12 ? `${proved.length} claims` : proved.join('; ');
      const seconds = ((performance.now() - start) / 1000).toFixed(1);
      if (list) say(`proved ${subject}: ${list} (${seconds} s)`);
      for (const { name, refusal } of verdicts.filter(({ refusal }) => refusal !== undefined)) {
        console.log(`REFUSED ${subject}: ${name}: ${refusal}`);
        refused.push(`${subject}: ${name}`);
      }
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (refused.length > 0) throw new Error(`not proved: ${refused.join('; ')}`);
}

/** @type {(parts: string[]) => Promise<Task[]>} */
async function addonTasks(parts) {
  const isLinuxX64 = process.platform === 'linux' && process.arch === 'x64';
  if (!isLinuxX64 || !existsSync(SHIPPED_ADDON)) {
    if (isLinuxX64 && process.env.CI) throw new Error(`${SHIPPED_ADDON} is missing`);
    say('skipping the addon: only that of x86-64 Linux with glibc is proved, and only there');
    return [];
  }
  const objdump = await findObjdump();
  const isBinary = (/** @type {string} */ part) => rowOf(part).family === 'binary';
  return Object.entries({
    binary: parts.filter(isBinary),
    prime: parts.filter((part) => !isBinary(part)),
  })
    .filter(([, parts]) => parts.length > 0)
    .map(([name, parts]) => [`the addon's ${name} fields`, () => onThread({ parts, objdump })]);
}

/** The kernels and the constant time of one module. @type {(part: string, module?: string) => Task} */
const moduleTask = (part, module) => [
  module ?? `the module of ${part}`,
  () => onThread({ part, module }),
];

/** Proves a module that was built for this part. @type {(part: string, file: string) => Promise<void>} */
export const proveModule = (part, file) => runAll([moduleTask(part, file)]);

/** Proves all that there is of these parts, and `withLab` the lab's formulas. @type {(parts: string[], withLab: boolean) => Promise<void>} */
export async function prove(parts, withLab) {
  const [addon, formulas] = [await addonTasks(parts), await formulaTasks(parts, withLab)];
  await runAll([...addon, ...formulas, ...parts.map((part) => moduleTask(part))]);
}
