// The benchmark's rows as lines of text.

/** @type {(perSecond: number) => string} */
const microseconds = (perSecond) => `${(1e6 / perSecond).toFixed(1)} µs`.padStart(11);

/** @type {(ratio: number) => string} */
const times = (ratio) => `${ratio.toFixed(2)}×`.padStart(8);

/** @param {import('./report.js').Report} report */
export function describeMachine({ machine, libraries }) {
  const versions = Object.entries(libraries).map(([library, version]) => `${library} ${version}`);
  return [
    `${machine.cpu}, ${machine.cores} cores, ${machine.platform}, Node ${machine.node}`,
    versions.join(', '),
    "Our time for one operation, then each peer's time over ours: above 1× we are faster.",
  ].join('\n');
}

/** @param {import('./report.js').Result} result */
export function describeResult({ operation, rates: [ours, ...peers] }) {
  const ratios = peers.map(({ library, best }) => `${times(ours.best / best)} ${library}`);
  return `  ${operation.padEnd(16)}${microseconds(ours.best)} ${ratios.join(' ')}`;
}

/** @param {import('./report.js').Scaling} scaling */
export function describeScaling({ operation, sync, async }) {
  return `  ${`${operation}Async`.padEnd(16)}${microseconds(async)} ${times(async / sync)} one thread`;
}

/** @param {import('./report.js').Startup} startup */
export function describeStartup({ library, backend, milliseconds }) {
  return `  ${`${library} ${backend ?? ''}`.padEnd(18)}${milliseconds.toFixed(1).padStart(6)} ms`;
}

/** @param {import('./report.js').DropIn} row */
export function describeDropIn({ name, operation, dropIn, original, own }) {
  const ratios = `${times(dropIn / original)} the original ${times(dropIn / own)} our own API`;
  return `  ${`${name} ${operation}`.padEnd(24)}${microseconds(dropIn)} ${ratios}`;
}
