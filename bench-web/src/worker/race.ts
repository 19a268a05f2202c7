// The race: curvecraft and its peers on the same inputs, in interleaved rounds.
import { offers, RACED, type Raced } from '../catalogue.js';
import type { Emit, Progress } from '../protocol.js';
import {
  BATCH,
  type Extra,
  type Heat,
  OPERATIONS,
  type Operation,
  RUNNERS,
  type Runner,
} from '../race/model.js';
import { type Input, makeInputs } from './inputs.js';
import { openNoble } from './noble.js';
import {
  batchTask,
  cipherTask,
  eachCall,
  type Library,
  libraryOf,
  type SingleOperation,
  singleTask,
} from './tasks.js';
import { batchLength, clockTick, Stopwatch, type Task } from './timing.js';
import { openTuned, type Tuned } from './tuned.js';
import { openWebCrypto } from './webcrypto.js';

const BATCH_MILLISECONDS = 20;

/** The single call that does each operation's work. */
const SINGLE: Record<Exclude<Operation, `${string}crypt`>, SingleOperation> = {
  keygen: 'keygen',
  sign: 'sign',
  verify: 'verify',
  ecdh: 'ecdh',
  handshake: 'handshake',
  verifyPrepared: 'verify',
  signEach: 'sign',
  verifyEach: 'verify',
  ecdhEach: 'ecdh',
};

const EXTRAS = {
  libsodium: () => import('./libsodium.js'),
  'tiny-secp256k1': () => import('./tiny-secp256k1.js'),
};

/** Inputs, and each library that has their curve. */
interface Field {
  inputs: Input[];
  libraries: [Runner, Library | undefined][];
}

async function lineUp(curve: Tuned, peers: Extra[], prepared: boolean): Promise<Field> {
  const own = prepared ? curve.keygen() : undefined;
  const inputs = makeInputs(curve, BATCH, {
    own,
    unsigned: !offers(curve.name, 'sign'),
    unshared: !offers(curve.name, 'ecdh'),
  });
  const ours = libraryOf(curve);
  if (own) {
    const key = curve.prepare(own.publicKey);
    ours.verify = (x) => key.verify(x.signature, x.message);
  }
  const libraries: Field['libraries'] = [
    ['curvecraft', ours],
    ['noble', openNoble(curve.name)],
    ['webcrypto', await openWebCrypto(curve.name, inputs)],
  ];
  for (const peer of peers)
    libraries.push([peer, await (await EXTRAS[peer]()).open(curve.name, inputs)]);
  return { inputs, libraries };
}

function taskOf(
  curve: Tuned,
  operation: Operation,
  runner: Runner,
  of: Library,
  on: Input[],
): Task {
  const name = `${RUNNERS[runner]} on ${RACED[curve.name]}`;
  // No peer has SM2.
  if (operation === 'encrypt' || operation === 'decrypt')
    return cipherTask(name, operation, curve, on);
  const single = singleTask(name, SINGLE[operation], of, curve, on);
  if (!operation.endsWith('Each') || !['curvecraft', 'webcrypto'].includes(runner)) return single;
  // WebCrypto has no batch call, but may work on many promises at once.
  const all =
    runner === 'webcrypto'
      ? () => Promise.all(on.map((_, i) => single.run(i)))
      : eachCall(curve, SINGLE[operation], on);
  return batchTask(single, on.length, all);
}

/** Races each operation on each curve, and emits its standing after every round. */
export async function race(
  order: { curves: Raced[]; operations: Operation[]; peers: Extra[]; rounds: number },
  emit: Emit<Progress & { heat: Heat }>,
) {
  const { curves, operations, peers, rounds } = order;
  const tick = clockTick();
  const milliseconds = batchLength(BATCH_MILLISECONDS, tick);
  const operationsOf = (name: Raced) => operations.filter((operation) => offers(name, operation));
  const total = curves.flatMap(operationsOf).length * rounds;
  let done = 0;

  for (const name of curves) {
    const curve = await openTuned(name);
    const { kernels } = curve.backend();
    const usual = await lineUp(curve, peers, false);
    for (const operation of operationsOf(name)) {
      const { inputs, libraries } =
        operation === 'verifyPrepared' ? await lineUp(curve, peers, true) : usual;
      const field = libraries.flatMap(([runner, library]) => {
        if (!library) return [];
        const task = taskOf(curve, operation, runner, library, inputs);
        return { runner, watch: new Stopwatch(task, milliseconds) };
      });
      for (const { watch } of field) await watch.warmUp();
      for (let round = 1; round <= rounds; round++) {
        // Each takes its turn at going first.
        for (const i of field.keys()) await field[(round + i) % field.length].watch.round();
        const rates = Object.fromEntries(field.map(({ runner, watch }) => [runner, watch.rate]));
        emit({
          progress: ++done / total,
          doing: `${RACED[name]}: ${OPERATIONS[operation]}`,
          kernels,
          tick,
          heat: { curve: name, operation, rounds: round, planned: rounds, rates },
        });
      }
    }
  }
}
