// Runs bundled test files, one after another.
import { startTests } from '@vitest/runner';
import { getFullName, getTasks } from '@vitest/runner/utils';

/** An emulator is slow, and a test that hangs is stopped by whoever waits for the report. */
const HOUR = 3_600_000;

const config = {
  root: '',
  setupFiles: [],
  sequence: { seed: 0, hooks: 'stack', setupFiles: 'list' },
  maxConcurrency: 1,
  testTimeout: HOUR,
  hookTimeout: HOUR,
  tags: [],
};

/** `files` has a function that imports each file, by its name. `log` is told of each as it ends. */
export async function runFiles(files, log = () => {}) {
  const report = { passed: 0, skipped: 0, failures: [] };
  for (const [name, importFile] of Object.entries(files)) {
    const start = Date.now();
    for (const task of getTasks(await startTests([name], { config, importFile }))) {
      for (const { message } of task.result?.errors ?? []) {
        report.failures.push(`${getFullName(task)}: ${message}`);
      }
      if (task.type === 'test') report[task.result?.state === 'pass' ? 'passed' : 'skipped']++;
    }
    log(`${name} took ${Math.round((Date.now() - start) / 1000)} s`);
  }
  return report;
}
