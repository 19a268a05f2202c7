import { operationsOf } from '../src/bench/index.js';
import { listMethods, type MethodStandings, methodTrial } from '../src/lab/index.js';
import { type Command, choose, millisecondsOf, UsageError } from './command.js';
import { describeMachine, machineOf, subjectNamed } from './subjects.js';
import { bar, columns, microseconds, progress } from './terminal.js';

const OPERATIONS = ['ecdh', 'sign', 'verify', 'keygen'] as const;
const NOT_IN_LAB = ['schnorr', 'ristretto255'];

function linesOf({ methods, best, tuned }: MethodStandings): string[] {
  const most = Math.max(...methods.map((result) => result.microseconds), tuned ?? 0);
  const timed = (time: number): string[] => [microseconds(time), bar(time, most)];
  const rows = methods
    .toSorted((a, b) => a.microseconds - b.microseconds)
    .map(({ method, counts: { mul, sqr, inv }, microseconds: time }) => [
      method.coordinates,
      method.multiplier,
      ...[mul, sqr, inv].map(String),
      ...timed(time),
    ]);
  if (tuned) rows.push(["the package's own", '', '', '', '', ...timed(tuned)]);
  const leaders = best.members.map((i) => methods[i].method.coordinates).join(', ');
  const verdicts = {
    winner: `The fastest system is ${leaders}.`,
    tie: `These systems tie for the fastest: ${leaders}.`,
    'not settled': `It is not settled which of these is the fastest: ${leaders}.`,
  };
  const heads = ['coordinates', 'multiplier', 'mul', 'sqr', 'inv', 'time', ''];
  return [...columns([heads, ...rows], [2, 3, 4, 5]), '', verdicts[best.outcome]];
}

/** `curvecraft coordinates`. */
export const coordinates: Command = {
  synopsis: 'CURVE',
  summary: 'Times one operation in each coordinate system, and counts its field operations.',
  operands: [1, 1],
  options: {
    'operation NAME': `${OPERATIONS.join(', ')}. By default the first that the curve has`,
    'milliseconds N': 'The most time to measure, which ends sooner once the winner is settled',
  },
  notes: 'Each system multiplies by wNAF, or by a ladder if it can do no other.',

  async run(call) {
    const subject = subjectNamed(call.operands[0]);
    const known = OPERATIONS.filter((name) => operationsOf(subject).includes(name));
    if (NOT_IN_LAB.includes(subject.name)) {
      throw new UsageError(
        `${subject.name} is no curve of the lab: name the curve that it is built on`,
      );
    }
    const operation = choose('operation', known, call.values.operation ?? known[0]);
    const milliseconds = millisecondsOf(call);
    // Given no multiplier, a system takes its usual one.
    const systems = new Set(listMethods(subject as never).map((method) => method.coordinates));
    const methods = Array.from(systems, (name) => ({ coordinates: name }));

    const machine = machineOf(subject.backend());
    call.print(describeMachine(machine), `${subject.name} ${operation}: a shorter bar is faster.`);
    progress('Counting');
    const trial = await methodTrial(subject, operation, methods);
    let standings!: MethodStandings;
    for await (standings of trial.measure(milliseconds)) {
      progress(`Round ${Math.max(0, ...standings.methods.map(({ rounds }) => rounds))}`);
    }
    call.print('', ...linesOf(standings));
    return { json: { machine, curve: subject.name, operation, ...standings } };
  },
};
