// A run's figures as the Markdown that goes between each pair of marks in the manual.
import { table } from '../../../scripts/support/manual.js';

/**
 * @typedef {import('../report.js').Result} Result
 * @typedef {import('../report.js').Library} Library
 * @typedef {import('../report.js').Operation} Operation
 * @typedef {{ label: string, results: Result[] }} Setting A runtime and a backend.
 * @typedef {object} Run
 * @property {import('../report.js').Report} report The machine, and what is not a race.
 * @property {Record<'chromium' | 'addon' | 'wasm' | 'current', Setting> & { avx2?: Setting }} settings
 */

/** @type {Operation[]} */
const SINGLE = ['keygen', 'sign', 'verify', 'ecdh'];
/** @type {Operation[]} */
const MANY = ['verifyPrepared', 'signEach', 'verifyEach', 'ecdhEach'];

/** @type {Record<string, string>} */
const TITLES = {
  keygen: 'Keygen',
  sign: 'Sign',
  verify: 'Verify',
  ecdh: 'ECDH',
  handshake: 'Handshake',
  verifyPrepared: 'Prepared verify',
};
/** @type {(operation: string) => string} */
const title = (operation) => TITLES[operation] ?? `\`${operation}\``;

/** @type {(ratio: number) => string} */
const times = (ratio) => `${ratio.toFixed(ratio < 2 ? 2 : ratio < 10 ? 1 : 0)}×`;

/** @type {(perSecond: number) => string} */
const microseconds = (perSecond) => (1e6 / perSecond).toFixed(perSecond > 1e4 ? 1 : 0);

/** @type {(setting: Setting) => string[]} */
const curvesOf = ({ results }) => [...new Set(results.map(({ curve }) => curve))];

/**
 * Our rate, and its ratio to the peer's. Either may be missing.
 * @param {Setting} setting
 * @param {string} curve
 * @param {Operation} operation
 * @param {Library} peer
 */
function figure({ results }, curve, operation, peer) {
  const rates = results.find((row) => row.curve === curve && row.operation === operation)?.rates;
  const theirs = rates?.find(({ library }) => library === peer);
  return { rate: rates?.[0].median, ratio: theirs?.lead?.median };
}

/** Each curve's times, with the ratios to one peer. @type {(setting: Setting, operations: Operation[], peer: Library) => string} */
function timesTable(setting, operations, peer) {
  const rows = curvesOf(setting).map((curve) => [
    `\`${curve}\``,
    ...operations.map((operation) => {
      const { rate, ratio } = figure(setting, curve, operation, peer);
      return rate ? `${microseconds(rate)}${ratio ? ` (${times(ratio)})` : ''}` : '';
    }),
  ]);
  const timed = rows.filter(([, ...cells]) => cells.some(Boolean));
  return table(['Curve', ...operations.map(title)], timed);
}

/** The ratios alone, for each of some races that took place. @type {(races: [Setting, string, Library][]) => string} */
function ratiosTable(races) {
  const rows = races.flatMap(([setting, curve, peer]) => {
    const ratios = SINGLE.map((operation) => figure(setting, curve, operation, peer).ratio);
    const cells = ratios.map((ratio) => (ratio ? times(ratio) : ''));
    return ratios.some(Boolean) ? [[`\`${curve}\``, setting.label, peer, ...cells]] : [];
  });
  return table(['Curve', 'Where', 'Against', ...SINGLE.map(title)], rows);
}

/** @type {(setting: Setting, peers: Library[]) => [Setting, string, Library][]} */
const against = (setting, peers) =>
  peers.flatMap((peer) =>
    curvesOf(setting).map(
      (curve) => /** @type {[Setting, string, Library]} */ ([setting, curve, peer]),
    ),
  );

/** Every race of single calls that a peer won. @type {(settings: Setting[]) => string} */
function losses(settings) {
  /** @type {Map<string, string[]>} */
  const lost = new Map();
  for (const { label, results } of settings) {
    for (const { curve, operation, rates } of results) {
      for (const { library, lead } of rates) {
        if (lead?.relation !== 'slower' || !SINGLE.includes(operation)) continue;
        const key = `\`${curve}\` | ${label} | ${library}`;
        lost.set(key, [...(lost.get(key) ?? []), `${title(operation)} ${times(lead.median)}`]);
      }
    }
  }
  const rows = Array.from(lost, ([key, ratios]) => [key, ratios.join(', ')]);
  return table(['Curve', 'Where', 'Against', 'Ratios'], rows);
}

/** @param {import('../report.js').Report} report */
function firstUse({ startup }) {
  const columns = ['native', 'wasm', undefined];
  const rows = [...new Set(startup.map(({ curve }) => curve))].map((name) => [
    `\`${name}\``,
    ...columns.map((column) => {
      const row = startup.find(({ curve, backend }) => curve === name && backend === column);
      return row?.milliseconds.toFixed(0) ?? '';
    }),
  ]);
  return table(['Curve', 'Addon', 'WebAssembly', '@noble/curves'], rows);
}

/**
 * The text of each mark.
 * @param {Run} run
 * @returns {Record<string, string>}
 */
export function sections({ report, settings }) {
  const { chromium, addon, avx2, wasm, current } = settings;
  const { machine, libraries, scaling } = report;
  const kernels = [...new Set(addon.results.flatMap((row) => row.kernels))].join(', ');
  const peers = Object.entries(libraries).slice(1);
  /** @type {(setting: Setting) => string} */
  const addonTables = (setting) =>
    [
      timesTable(setting, [...SINGLE, 'handshake'], 'node:crypto'),
      timesTable(setting, MANY, 'node:crypto'),
    ].join('\n\n');
  const lacksAvx512 = 'This CPU has no AVX-512, so the tables above are the figures without it.';
  return {
    machine: table(
      ['', ''],
      [
        ['Machine', `${machine.cpu}, ${machine.cores} cores, ${machine.platform}`],
        ['Kernels', kernels],
        ['Peers', peers.map((entry) => entry.join(' ')).join(', ')],
      ],
    ),
    headline: `On one core of ${machine.cpu}, ${avx2 ? 'with' : 'without'} AVX-512:\n\n${ratiosTable(
      [
        [addon, 'p256', 'node:crypto'],
        [current, 'p256', 'node:crypto'],
        [current, 'p384', 'node:crypto'],
        [current, 'k283', 'node:crypto'],
        [addon, 'secp256k1', 'secp256k1'],
        [addon, 'ed25519', 'sodium-native'],
        [chromium, 'p256', '@noble/curves'],
        [chromium, 'p256', 'WebCrypto'],
        [chromium, 'p384', 'WebCrypto'],
      ],
    )}`,
    losses: losses(Object.values(settings)),
    chromium: `${timesTable(chromium, [...SINGLE, 'signEach'], '@noble/curves')}\n\n${ratiosTable(against(chromium, ['WebCrypto']))}`,
    addon: addonTables(addon),
    avx2: avx2 ? addonTables(avx2) : lacksAvx512,
    current: ratiosTable(against(current, ['node:crypto'])),
    others: ratiosTable([
      ...against(addon, ['secp256k1', 'sodium-native', 'tiny-secp256k1']),
      ...against(wasm, ['node:crypto', '@noble/curves', 'tiny-secp256k1', 'libsodium-wrappers']),
    ]),
    pool: table(
      ['Curve', 'Call', 'Against one thread'],
      scaling.map((row) => [
        `\`${row.curve}\``,
        `\`${row.operation}Async\``,
        times(row.gain.median),
      ]),
    ),
    startup: firstUse(report),
    dropIns: table(
      ['Drop-in', 'Curve', 'Call', 'Time', 'Against the original', 'Against our own API'],
      (report.dropIns ?? []).map(({ name, curve, operation, dropIn, leads }) => [
        name,
        `\`${curve}\``,
        title(operation),
        microseconds(dropIn),
        ...leads.map(({ median }) => times(median)),
      ]),
    ),
  };
}
