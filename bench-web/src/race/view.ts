// The race: curvecraft beside its peers.
import { keysOf, offers, RACED, RACED_GROUPS, type Raced } from '../catalogue.js';
import { el, fill } from '../ui/dom.js';
import { hint } from '../ui/field.js';
import { Figure } from '../ui/figure.js';
import { RunBar } from '../ui/run-bar.js';
import { segments, several } from '../ui/settings.js';
import { benchLayout, heading, notes, type View } from '../ui/view.js';
import { raceChart } from './chart.js';
import { lanesOf, rowOf, tableOf } from './lanes.js';
import { reportLoader } from './loader.js';
import {
  BATCH,
  EXTRAS,
  type Extra,
  type Heat,
  heatKey,
  OPERATIONS,
  type Operation,
  type RaceOrder,
  runnersWith,
} from './model.js';
import type { Report } from './report.js';
import { leftOut, summaryTile } from './summary.js';

const NOTES = {
  'Bars and whiskers':
    'A bar is the median round, and its whisker runs from the slowest round to the fastest. Each ratio is against curvecraft in this browser. The winner is in bold, and so are all that tie for first place.',
  Rounds:
    'In a Web Worker, after warm-up, the libraries take turns on the same inputs, and their outputs are checked. A heat goes on until the 95% confidence intervals show a gain of over 1%, or a tie within 3%. The table has the intervals.',
  Peers:
    'WebCrypto is the browser’s native code: its keys are imported beforehand and each call is awaited. @noble/curves gets uncompressed keys, libsodium its 64-byte secret key, and tiny-secp256k1 the SHA-256 of @noble/hashes. Signing includes hashing 32 bytes.',
  'For servers': `A handshake is keygen, ECDH and a signature. Prepared verify keeps a table for one key. The Each calls take ${BATCH} items: against them WebCrypto gets ${BATCH} promises at once, and the others loop.`,
};

function card(curve: Raced) {
  const figure = new Figure(`${RACED[curve]} results`);
  const title = el('h2', {}, RACED[curve]);
  const missing = hint();
  const element = el('article', { class: 'card' }, title, missing, figure.element);
  return { figure, missing, element };
}

/** The first view. */
export function raceView(): View {
  const curves = several<Raced>(
    { key: 'curves', label: 'Curves', initial: ['p256', 'p384', 'secp256k1', 'k283'] },
    RACED_GROUPS,
  );
  const operations = several<Operation>(
    { key: 'operations', label: 'Operations', initial: ['keygen', 'sign', 'verify', 'ecdh'] },
    { '': OPERATIONS },
  );
  const peers = several<Extra>(
    {
      key: 'peers',
      label: 'More peers',
      initial: [],
      note: hint('libsodium has Ed25519 and X25519; tiny-secp256k1 has secp256k1 and Schnorr.'),
    },
    { '': EXTRAS },
  );
  const rounds = segments<string>(
    { key: 'rounds', label: 'Fewest rounds', initial: '7' },
    { 3: '3', 7: '7', 21: '21' },
  );
  /** Every heat so far, by its curve, its operation and the rounds that were asked of it. */
  const heats = new Map<string, Heat>();
  const keyOf = (curve: Raced, operation: Operation, { rounds } = order()) =>
    `${heatKey(curve, operation)} ${rounds}`;
  const order = (): RaceOrder => ({
    curves: curves.value,
    operations: operations.value,
    peers: peers.value,
    rounds: Number(rounds.value),
  });
  let report: Report | undefined;

  const cards = new Map(keysOf(RACED).map((curve) => [curve, card(curve)]));
  const tiles = el('div', { class: 'tiles' });
  const guests = hint();
  const lanesOn = (curve: Raced) =>
    operations.value
      .filter((operation) => offers(curve, operation))
      .flatMap((operation) =>
        lanesOf(
          curve,
          operation,
          runnersWith(peers.value),
          heats.get(keyOf(curve, operation)),
          report,
        ),
      );
  const allLanes = () => curves.value.flatMap(lanesOn);

  /** Draws the summary, and each chart that has changed. */
  function draw() {
    for (const [curve, { element, figure, missing }] of cards) {
      element.hidden = !curves.value.includes(curve);
      if (element.hidden) continue;
      const lanes = lanesOn(curve);
      missing.textContent = leftOut(curve, operations.value);
      figure.element.hidden = lanes.length === 0;
      if (lanes.length === 0) continue;
      figure.show({
        key: JSON.stringify(lanes),
        chart: (width) => raceChart(RACED[curve], lanes, width),
        table: () => tableOf(lanes),
      });
    }
    const lanes = allLanes();
    const rivals = runnersWith(peers.value).slice(1);
    fill(tiles, ...rivals.map((peer) => summaryTile(peer, lanes)));
    guests.hidden = !report;
    guests.textContent = lanes.some((lane) => lane.status === 'loaded')
      ? 'The Node addon and node:crypto were not measured here: their figures come from your file.'
      : 'Your file has none of the curves and operations that are selected, so it adds no bar.';
    bar.follow();
  }

  const bar = new RunBar({
    id: 'race',
    job: 'race',
    verb: 'Run the race',
    order,
    obstacle() {
      if (curves.value.length === 0) return [curves, 'Pick at least one curve.'];
      if (operations.value.length === 0) return [operations, 'Pick at least one operation.'];
      if (allLanes().length > 0) return undefined;
      return [operations, 'Pick an operation that one of these curves has.'];
    },
    begin(asked) {
      for (const { curve, operation } of allLanes()) heats.delete(keyOf(curve, operation, asked));
      return ({ result }) => heats.set(keyOf(result.curve, result.operation, asked), result);
    },
    draw,
    rows: () =>
      allLanes()
        .filter((lane) => lane.status !== 'pending')
        .map(rowOf),
  });

  const loader = reportLoader((loaded) => {
    report = loaded;
    draw();
  });
  const element = benchLayout({
    heading: heading(
      'How fast are elliptic curves in your browser?',
      'curvecraft’s constant-time WebAssembly races @noble/curves and the browser’s own WebCrypto, here and now.',
    ),
    bar: bar.element,
    settings: [curves.element, operations.element, peers.element, rounds.element, loader],
    results: [
      tiles,
      guests,
      el('div', { class: 'cards' }, ...Array.from(cards.values(), (each) => each.element)),
      notes('How it is measured', NOTES),
    ],
  });
  const settings = [curves, operations, peers, rounds];
  return { id: 'race', name: 'Race', element, settings, refresh: draw };
}
