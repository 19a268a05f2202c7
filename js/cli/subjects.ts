// The curves and schemes that the measuring commands take, and the machine that they run on.
import { cpus } from 'node:os';
import type { Backend } from '../src/api/types.js';
import type { Subject } from '../src/bench/index.js';
import * as exported from '../src/derived/exports.js';
import { CurvecraftError } from '../src/errors.js';
import { getCurve } from '../src/registry.js';
import { UsageError } from './command.js';

/** A curve or a scheme. */
export type Measured = Subject & { backend(): Backend };

const SUBJECTS = { ...exported } as unknown as Record<string, Measured>;

/** The curve or scheme with this export name, or with a name that `getCurve` knows. */
export function subjectNamed(name: string): Measured {
  if (Object.keys(SUBJECTS).includes(name.toLowerCase())) return SUBJECTS[name.toLowerCase()];
  try {
    return SUBJECTS[getCurve(name).name];
  } catch (error) {
    if (!(error instanceof CurvecraftError)) throw error;
    const known = Object.keys(SUBJECTS).join(', ');
    throw new UsageError(`there is no curve "${name}": choose from ${known}`);
  }
}

/** What a measurement depends on. */
export const machineOf = ({ name }: Backend) => ({
  cpu: cpus()[0]?.model.trim() ?? process.arch,
  node: process.versions.node,
  backend: name,
});

/** The same in a line. */
export const describeMachine = ({ cpu, node, backend }: ReturnType<typeof machineOf>): string =>
  `${cpu}, Node ${node}, ${backend} backend`;
