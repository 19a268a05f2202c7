// Runs the built command as a shell does.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readJson } from '../../../scripts/support/paths.js';
import { emptyFolder } from '../package/scratch.js';
import { ROOT } from '../support/host.js';

/** The command's file. */
export const COMMAND = join(ROOT, readJson(join(ROOT, 'package.json')).bin.curvecraft);

/** A folder that holds `files`, and ends with the test. */
export function folderOf(files) {
  const folder = emptyFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** The `status`, `stdout` and `stderr` of a call with these space-separated arguments. */
export function curvecraft(line, { env, ...options } = {}) {
  const args = [COMMAND, ...line.split(' ').filter(Boolean)];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    encoding: 'utf8',
    env: { ...process.env, ...env },
    ...options,
  });
  return { status, stdout, stderr };
}

/** The `status` of a call with `--json`, and the members of what it prints. */
export function curvecraftJson(line, options) {
  const { status, stdout } = curvecraft(`${line} --json`, options);
  return { status, ...JSON.parse(stdout) };
}
