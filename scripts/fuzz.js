// npm run test:fuzz -- [--seconds S] [TARGET...]
//
// Runs the targets in checks/fuzz/ one after another, from a few valid inputs. It needs `cargo install
// cargo-fuzz`. Debug assertions are on, so the limb bounds are checked too.
import { randomInt } from 'node:crypto';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { chosenParts, featureOf } from './build/parts.js';
import { findEmscripten } from './build/tools.js';
import { testSimdFields } from './support/field-tests.js';
import { keyFiles } from './support/key-seeds.js';
import { filesUnder, fromRoot, write } from './support/paths.js';
import { main, run, say } from './support/process.js';

/** Unless `CURVECRAFT_CURVES` names others: one curve of each kind, which builds far sooner than all. */
const USUAL_PARTS =
  'secp160r1,p224,p256,secp256k1,sm2,schnorr,ed25519,x25519,ed448,x448,p521,b163,k233,keys,lab';

/** A curve of each family, as `curve_parameters` takes it, with a plain context and each operation. */
function tinyCurves() {
  const curves = [
    [0, 17, 2, 2, 5, 1, 19, 1],
    [0, 97, 2, 3, 3, 6, 5, 20],
    [1, 19, 8, 9, 8, 1, 11, 2],
    [2, 13, 1, 6, 2, 5, 3, 4],
  ];
  const [context, position] = [
    [0, 0, 4, ...Array(22).fill(0)],
    [0, 0, 0, 0, 1, 0, 0, 0, 0],
  ];
  const fields = [0, 1, 0, 0, 0, 2, 1, 0, 0, 0, 3];
  return curves.flatMap((curve) =>
    operations().map((numbers) => [...curve, ...context, ...position, ...numbers, ...fields]),
  );
}

/** The numbers of a scheme and of an operation, for more of both than there are. */
const operations = () => Array.from({ length: 16 * 12 }, (_, i) => [i % 16, i >> 4]);

/** Each operation, with the settings and the fields that most take. */
function shapedRequests() {
  const settings = [0, 1, 4, 5, 7, 9, 12].map((length) => Array(length).fill(0));
  const kinds = [0b01_000000, 0b01_000001, 0b10_000001, 0b10_001110, 0b11_111100, 0b11_111001];
  const shapes = settings.flatMap((bytes) => kinds.map((kind) => [bytes.length, ...bytes, kind]));
  return operations()
    .flatMap((numbers) => shapes.map((shape) => [...numbers, ...shape]))
    .map((shape, i) => [i, 1 + (i % 5), ...shape, i, 1, 2, 3]);
}

/** @type {Record<string, () => ArrayLike<number>[]>} */
const SEEDS = {
  key_files: keyFiles,
  curve_parameters: tinyCurves,
  signatures: () => [[0, 130, 0x30, 6, 2, 1, 1, 2, 1, 1]],
  requests: shapedRequests,
};

/**
 * libFuzzer does not run in WebAssembly, and the C kernels have no branch to guide it. So the tests that
 * hold them to their twins run again and again, on new operands.
 * @param {number} seconds
 */
async function fuzzSimd(seconds) {
  const emscripten = await findEmscripten(true);
  if (!emscripten) throw new Error('the C kernels need Emscripten');
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; ) {
    const CURVECRAFT_SEED = String(randomInt(2 ** 47));
    say(`CURVECRAFT_SEED=${CURVECRAFT_SEED}`);
    await testSimdFields({ ...emscripten, CURVECRAFT_SEED });
  }
}

await main(async () => {
  const { values, positionals } = parseArgs({
    options: { seconds: { type: 'string', default: '120' } },
    allowPositionals: true,
  });
  process.env.CURVECRAFT_CURVES ??= USUAL_PARTS;
  const all = filesUnder(fromRoot('checks/fuzz/fuzz_targets')).map((file) => basename(file, '.rs'));
  all.push('simd128');
  for (const target of positionals.length > 0 ? positionals : all) {
    if (!all.includes(target)) throw new Error(`no target ${target}; there are ${all.join(', ')}`);
    say(`fuzzing ${target} for ${values.seconds} s`);
    if (target === 'simd128') {
      await fuzzSimd(Number(values.seconds));
      continue;
    }
    for (const [i, seed] of (SEEDS[target]?.() ?? []).entries()) {
      write(fromRoot('checks/fuzz/corpus', target, `seed-${i}`), Uint8Array.from(seed));
    }
    const limits = [
      `-max_total_time=${values.seconds}`,
      '-max_len=1200',
      '-len_control=0',
      '-print_final_stats=1',
    ];
    // The parsers are safe Rust and sanitizers do not see into `asm!`, so time is better spent without.
    await run('cargo', [
      'fuzz',
      'run',
      '--fuzz-dir',
      'checks/fuzz',
      '--sanitizer',
      'none',
      `--features=${chosenParts().map(featureOf)}`,
      target,
      '--',
      ...limits,
    ]);
  }
});
