// npm run test:trace -- [CURVE...]
//
// Steps through each secret call on the timing test's fixed secret and on random ones, on the
// kernels that this CPU has, and fails if a branch, an address or a division differs.
import { buildCheck } from '../../../scripts/build/addons.js';
import { featureOf } from '../../../scripts/build/parts.js';
import { main, run } from '../../../scripts/support/process.js';
import { HASHES } from '../support/facts.js';
import { batchAt, DEFAULT_CURVES, findCurve, makeCalls, makeInputs, subjectOf } from './measure.js';

/** Planted leaks. A run that misses one proves nothing, and fails. */
const CONTROLS = ['branch', 'index', 'division'];

async function check(tracer, name, call, inputs) {
  const output = await run(tracer, [name, call, ...inputs], {
    capture: true,
  });
  const [kernels, , verdict] = output.split('\n');
  const expected = verdict.startsWith(CONTROLS.includes(call) ? 'differs' : 'same');
  if (!expected) process.exitCode = 1;
  console.log(
    `${`${name} ${call} (${kernels})`.padEnd(62)}${verdict}${expected ? '' : '  FAILED'}`,
  );
}

/** Checks each call of the timing test on both classes of its inputs. */
async function checkCalls(tracer, subject) {
  const hash = Buffer.of(Object.keys(HASHES).indexOf(subject.hash));
  const inputs = makeInputs(subject);
  const spelt = inputs.map((pool) =>
    [hash, ...batchAt(pool, subject, inputs).flat()].map((bytes) => bytes.toString('hex')).join(),
  );
  for (const call of Object.keys(makeCalls(subject.curve, subject, inputs).calls)) {
    await check(tracer, subject.name, call, spelt);
  }
}

await main(async () => {
  const curves = (process.argv.length > 2 ? process.argv.slice(2) : DEFAULT_CURVES).map(findCurve);
  const tracer = await buildCheck('trace', ['trace', ...curves.map(({ name }) => featureOf(name))]);

  // Two keys of one byte, which the controls leak.
  const { name, lengths } = curves[0];
  const keyOf = (byte) => `${'00'.repeat(lengths.secretKey - 1)}${byte}`;
  const leaked = ['01', '02'].map((byte) => `00,${keyOf(byte)},`);
  for (const control of CONTROLS) await check(tracer, name, control, leaked);

  const lanes = [0, 1].map(async () => {
    for (let curve = curves.shift(); curve; curve = curves.shift()) {
      await checkCalls(tracer, subjectOf(curve));
    }
  });
  await Promise.all(lanes);
});
