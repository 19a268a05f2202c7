// The command's help and wrong calls, and the commands that measure.
import { expect, test } from 'vitest';
import { describeCurves, isBuilt } from '../support/curves.js';
import { curvecraft, curvecraftJson } from './run.js';

test.each(['bench', 'coordinates', 'papers', 'inspect', 'verify'])('%s has help', (name) => {
  expect(curvecraft('--help').stdout).toContain(`\n  ${name} `);
  const stdout = expect.stringMatching(new RegExp(`^Usage: curvecraft ${name} .*--json`, 's'));
  expect(curvecraft(`${name} --help`)).toEqual({ status: 0, stdout, stderr: '' });
});

test.each([
  ['', /^Usage/],
  ['constructor', /no command "constructor"/],
  ['inspect', /expected: curvecraft inspect FILE/],
  ['inspect a b', /expected: curvecraft inspect FILE/],
  ['inspect missing.pem', /cannot read missing.pem/],
  ['inspect a --password word', /Unknown option '--password'/],
  ['verify --key a message', /--signature/],
  ['verify --key - --signature - message', /only one/],
  ['bench p257', /no curve "p257": choose from .*p256/],
  ['bench p256 --only fly', /no operation "fly"/],
  ['bench x25519 --only sign', /none of these curves/],
  ['bench --milliseconds soon', /positive number/],
  ['coordinates x25519 --operation sign', /no operation "sign"/],
  ['coordinates schnorr', /no curve of the lab/],
  ['papers nobody', /no paper "nobody"/],
])('"%s" is a wrong call', (line, pattern) => {
  expect(curvecraft(line)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(pattern),
  });
});

test('a wrong call with --json prints its error as JSON', () => {
  expect(curvecraftJson('papers nobody')).toMatchObject({ status: 2, error: { code: 'USAGE' } });
});

describeCurves(['p256'], () => {
  test.runIf(isBuilt('keys'))('bench races node:crypto on the backend that is asked for', () => {
    const { status, stdout, stderr } = curvecraft('bench P-256 --only sign --milliseconds 1');
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/sign +curvecraft +[\d.]+ µs +[█-▏]+ +[\d.]+× as fast.*\n +node:crypto/);

    const { machine, results } = curvecraftJson('bench p256 --backend wasm --milliseconds 1');
    expect(machine.backend).toBe('wasm');
    expect(results.map(({ operation }) => operation)).toEqual(['keygen', 'sign', 'verify', 'ecdh']);
    for (const { lanes } of results) {
      expect(lanes.map(({ name, time }) => [name, time.median > 0])).toEqual([
        ['curvecraft', true],
        ['node:crypto', true],
      ]);
    }
  });

  test.runIf(isBuilt('lab'))('coordinates counts an inversion for each affine step alone', () => {
    const { methods, tuned } = curvecraftJson('coordinates p256 --milliseconds 1');
    const inversions = methods.map(({ method, counts }) => [method.coordinates, counts.inv]);
    expect(inversions.filter(([, count]) => count > 200)).toEqual([['affine', expect.any(Number)]]);
    expect([methods.length > 4, tuned > 0]).toEqual([true, true]);
    const { stdout } = curvecraft('coordinates p256 --operation sign --milliseconds 1');
    expect(stdout).toMatch(/\n {2}jacobian +wnaf +\d+ +\d+ +\d+ +[\d.]+ µs +[█-▏]/);
  });
});

test.runIf(isBuilt('ristretto255'))('bench times what node:crypto lacks', () => {
  const { stdout } = curvecraft('bench ristretto255 --only multiply --milliseconds 1');
  expect(stdout).toMatch(/multiply +curvecraft +[\d.]+ µs +node:crypto lacks it/);
});

test.runIf(isBuilt('lab'))('papers prints every row, and the verdicts', () => {
  const [{ id, rows, verdicts }] = curvecraftJson('papers atay --milliseconds 1').papers;
  expect([id, rows.length]).toEqual(['atay', rows[0].total]);
  const { stdout } = curvecraft('papers atay --milliseconds 1');
  expect(stdout.match(/[█-▏]$/gm)).toHaveLength(rows.length);
  for (const { claim } of verdicts) expect(stdout).toContain(claim);
});
