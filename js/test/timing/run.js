// npm run test:timing -- [--seconds S] [CURVE...]
//
// Looks for a difference in time between a fixed secret and random ones, through the public API.
// The lab's double-add is the control: a run that does not flag it proves nothing, and fails.
import { parseArgs } from 'node:util';
import { p256 } from 'curvecraft';
import { withMethod } from 'curvecraft/lab';
import { onEachBackend } from '../support/backends.js';
import { DEFAULT_CURVES, findCurve, makeCalls, makeInputs, measure, subjectOf } from './measure.js';
import { compare } from './welch.js';

/** The |t| past which dudect calls a function leaky. */
const THRESHOLD = 10;

const { values, positionals } = parseArgs({
  options: { seconds: { type: 'string', default: '2' } },
  allowPositionals: true,
});
const least = Number(values.seconds);
if (!(least > 0)) throw new Error(`--seconds takes a positive number, not ${values.seconds}`);

/** How many times the seconds may be doubled on a machine too noisy to flag the control. */
const DOUBLINGS = 3;

/** Prints a row for each call, and returns whether all had the verdict `wanted`. */
function report(label, curve, subject, inputs, seconds, wanted) {
  const { load, calls } = makeCalls(curve, subject, inputs);
  const verdicts = Object.entries(calls).map(([name, call]) => {
    const samples = measure((group, round) => load(group, round, name), call, seconds);
    const { t, median, error } = compare(...samples);
    const count = samples[0].length + samples[1].length;
    const verdict = count < 100 ? 'too few' : t > THRESHOLD ? 'leaks' : 'passes';
    const columns = [
      `${label} ${name}`.padEnd(32),
      `${count} calls`.padStart(13),
      `${(median / 1000).toFixed(1)} us`.padStart(11),
      `would show ${(THRESHOLD * error).toFixed(0)} ns`.padStart(21),
      `|t| ${t.toFixed(1)}`.padStart(11),
    ];
    console.log(`  ${columns.join('')}  ${verdict}${verdict === wanted ? '' : '  UNEXPECTED'}`);
    return verdict;
  });
  return verdicts.every((verdict) => verdict === wanted);
}

/** Whether the tuned path passes, in as many seconds a row as it takes to flag the control. */
function check(curve) {
  const subject = subjectOf(curve);
  const inputs = makeInputs(subject);
  // For a scheme that is an export of its own, P-256 stands in.
  const like = curve.params ? subject : subjectOf(p256);
  const control = withMethod(like.curve, { coordinates: 'jacobian', multiplier: 'double-add' });
  for (let seconds = least; seconds <= least * 2 ** DOUBLINGS; seconds *= 2) {
    if (report('lab double-add', control, like, makeInputs(like), seconds, 'leaks')) {
      return report('tuned', curve, subject, inputs, seconds, 'passes');
    }
  }
  return false;
}

await onEachBackend((backend) => {
  const names = positionals.length > 0 ? positionals : DEFAULT_CURVES;
  for (const curve of names.map(findCurve)) {
    console.log(`${curve.name} on ${backend} (${curve.backend().kernels.join(', ')})`);
    if (check(curve)) continue;
    console.log(`  FAILED: ${curve.name} on ${backend}`);
    process.exitCode = 1;
  }
});
