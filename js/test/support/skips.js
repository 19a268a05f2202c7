// A global setup for vitest. At the end of a run it names what was skipped, and with `CI` set it then
// fails the run. It is not a reporter, because `--reporter` would replace one.
import { isCi } from '../../../scripts/support/suites.js';

/** The outermost skipped suites and tests among `tasks`. Those that `-t` leaves out do not count. */
function skippedIn(tasks, pattern) {
  const isWanted = (test) => !pattern || pattern.test(test.fullName.replaceAll(' > ', ' '));
  return [...tasks].flatMap((task) => {
    if (task.type === 'test') {
      return task.result().state === 'skipped' && isWanted(task) ? [task] : [];
    }
    if (task.state() === 'skipped' && !pattern) return [task];
    return skippedIn(task.children, pattern);
  });
}

export default function setup({ vitest }) {
  return () => {
    const lines = vitest.state.getTestModules().flatMap((file) => {
      const names = skippedIn(file.children, vitest.getGlobalTestNamePattern());
      const list = names.map(({ fullName }) => fullName);
      const more = list.length > 3 ? ` and ${list.length - 3} more` : '';
      const shown = `${list.slice(0, 3).join('; ')}${more}`;
      return list.length > 0 ? [`skipped in ${file.relativeModuleId}: ${shown}`] : [];
    });
    for (const line of new Set(lines)) console.error(line);
    if (lines.length > 0 && isCi()) {
      console.error('CI is set, so a skipped test fails the run.');
      process.exitCode = 1;
    }
  };
}
