// The benchmark's rows as lines of text.

/** @type {(perSecond: number) => string} */
const microseconds = (perSecond) => `${(1e6 / perSecond).toFixed(1)} µs`.padStart(11);

/** @type {(lead: import('./report.js').Lead) => string} */
function times({ median, low, high, relation }) {
  const interval = low > 0 ? [`${low.toFixed(2)} to ${high.toFixed(2)}`] : [];
  const remarks = relation === 'tie' || relation === 'not settled' ? [relation] : [];
  return `${median.toFixed(2).padStart(7)}× (${[...interval, ...remarks].join(', ')})`;
}

/** @param {import('./report.js').Report} report */
export function describeMachine({ machine, libraries }) {
  const versions = Object.entries(libraries).map(([library, version]) => `${library} ${version}`);
  return [
    `${machine.cpu}, ${machine.cores} cores, ${machine.platform}, Node ${machine.node}`,
    versions.join(', '),
    "Our time for one operation, then each peer's time over ours: above 1× we are faster.",
    'In brackets is the 95% interval. A row that is not settled needs a quieter machine.',
  ].join('\n');
}

/** @param {import('./report.js').Result} result */
export function describeResult({ operation, rates: [ours, ...peers] }) {
  const ratios = peers.map(({ library, lead }) => lead && `${times(lead)} ${library}`);
  return `  ${operation.padEnd(16)}${microseconds(ours.median)} ${ratios.join(' ')}`;
}

/** @param {import('./report.js').Scaling} scaling */
export function describeScaling({ operation, async, gain }) {
  return `  ${`${operation}Async`.padEnd(16)}${microseconds(async)} ${times(gain)} one thread`;
}

/** @param {import('./report.js').Startup} startup */
export function describeStartup({ library, backend, milliseconds }) {
  return `  ${`${library} ${backend ?? ''}`.padEnd(18)}${milliseconds.toFixed(1).padStart(6)} ms`;
}

/** @param {import('./report.js').DropIn} row */
export function describeDropIn({ name, operation, dropIn, leads: [original, own] }) {
  const ratios = `${times(original)} the original ${times(own)} our own API`;
  return `  ${`${name} ${operation}`.padEnd(24)}${microseconds(dropIn)} ${ratios}`;
}
