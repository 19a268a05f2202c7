import * as crypto from 'node:crypto';
import {
  type Lane,
  nodeCrypto,
  OPERATIONS,
  operationsOf,
  race,
  withGroup,
} from '../src/bench/index.js';
import { type Command, choose, millisecondsOf, UsageError } from './command.js';
import { describeMachine, machineOf, subjectNamed } from './subjects.js';
import { bar, microseconds, progress } from './terminal.js';

const CURVES = ['p256', 'p384', 'secp256k1', 'ed25519', 'x25519'];
const SINGLE = 'keygen,sign,verify,ecdh';

/** How we did against a peer, with the 95% interval. */
function verdictOf({ median, low, high, relation }: NonNullable<Lane['lead']>): string {
  const interval = low > 0 && high < Infinity ? [`${low.toFixed(2)} to ${high.toFixed(2)}`] : [];
  const remarks = relation === 'tie' || relation === 'not settled' ? [relation] : [];
  return `${median.toFixed(2)}× as fast (${[...interval, ...remarks].join(', ')})`;
}

function linesOf(operation: string, lanes: readonly Lane[]): string[] {
  const most = Math.max(...lanes.map(({ time }) => time.median));
  const lead = lanes[1]?.lead;
  return lanes.map(({ name, time: { median } }, i) => {
    const label = `  ${(i === 0 ? operation : '').padEnd(15)}${name.padEnd(12)}`;
    const verdict = i > 0 ? '' : lead ? verdictOf(lead) : 'node:crypto lacks it';
    const drawn = lead ? bar(median, most, 16).padEnd(18) : '';
    return `${label}${microseconds(median).padStart(10)}  ${drawn}${verdict}`.trimEnd();
  });
}

/** `curvecraft bench`. */
export const bench: Command = {
  synopsis: '[CURVE...]',
  summary: "Races this machine's backend against node:crypto.",
  operands: [0, Infinity],
  options: {
    'only A,B': `The operations. By default ${SINGLE}`,
    'backend NAME': 'native or wasm. By default the one that a program would get',
    'milliseconds N': 'The most time for one race, which ends sooner once it is settled',
  },
  notes: `The curves are by default ${CURVES.join(', ')}.\nThe operations are ${OPERATIONS.join(', ')}.`,

  async run(call) {
    const { operands, values, print } = call;
    const only = (values.only ?? SINGLE).split(',');
    const operations = only.map((name) => choose('operation', OPERATIONS, name));
    const milliseconds = millisecondsOf(call);
    if (values.backend !== undefined) {
      process.env.CURVECRAFT_BACKEND = choose('backend', ['native', 'wasm'], values.backend);
    }
    const subjects = (operands.length > 0 ? operands : CURVES)
      .map(subjectNamed)
      .map((subject) => withGroup(subject));
    const races = subjects.flatMap((subject) =>
      operations
        .filter((operation) => operationsOf(subject).includes(operation))
        .map((operation) => ({ subject, operation })),
    );
    if (races.length === 0) throw new UsageError('none of these curves has these operations');

    const machine = machineOf(subjects[0].backend());
    print(describeMachine(machine), 'The time of one operation: a shorter bar is faster.');
    const results = [];
    for (const [i, { subject, operation }] of races.entries()) {
      const { kernels } = subject.backend();
      if (subject !== races[i - 1]?.subject) print('', `${subject.name} (${kernels.join(', ')})`);
      progress(`[${i + 1}/${races.length}] ${subject.name} ${operation}`);
      const trial = await race(subject, operation, { 'node:crypto': nodeCrypto(subject, crypto) });
      const { lanes, isSettled } = await trial.finish(milliseconds);
      print(...linesOf(operation, lanes));
      results.push({ curve: subject.name, kernels, operation, lanes, isSettled });
    }
    return { json: { machine, results } };
  },
};
