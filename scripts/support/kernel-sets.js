// The sets of kernels that the addon can be held to, and which of them this machine tells apart.
import { spawnSync } from 'node:child_process';
import { ROOT } from './paths.js';

/** For each value of `CURVECRAFT_KERNELS`, from the least up, the name of its set. @type {Record<string, string>} */
const SETS = { portable: 'portable', adx: 'ADX and PCLMULQDQ', avx2: 'AVX2', '': 'AVX-512' };

const PROGRAM = `const { listCurves, getCurve } = require('curvecraft');
  for (const name of listCurves()) try { console.log(getCurve(name).backend().kernels) } catch {}`;

/** @param {string} CURVECRAFT_KERNELS */
function kernelsUnder(CURVECRAFT_KERNELS) {
  const env = { ...process.env, CURVECRAFT_BACKEND: 'native', CURVECRAFT_KERNELS };
  return spawnSync(process.execPath, ['--eval', PROGRAM], { cwd: ROOT, env }).stdout.toString();
}

/** `between` has the values whose sets lie between the portable one and the best. `lacking` has names. */
export function kernelSets() {
  const found = Object.keys(SETS).map((value) => ({ value, kernels: kernelsUnder(value) }));
  /** @type {(set: { kernels: string }, i: number) => boolean} */
  const isNew = ({ kernels }, i) => kernels !== found[i - 1]?.kernels;
  const lacking = found.filter((set, i) => !isNew(set, i)).map(({ value }) => SETS[value]);
  return {
    between: found
      .filter(isNew)
      .slice(1, -1)
      .map(({ value }) => value),
    lacking: process.arch === 'x64' ? lacking : Object.values(SETS).slice(1),
  };
}
