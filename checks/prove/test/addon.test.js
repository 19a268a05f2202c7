// Faults planted in the addon's instructions, which the proofs must refuse.
import { beforeAll, describe, expect, test } from 'vitest';
import { chosenParts } from '../../../scripts/build/parts.js';
import { which } from '../../../scripts/support/process.js';
import { addonClaims, readAddon } from '../kernels/addon.js';
import { findObjdump } from '../machines/x86-text.js';
import { rowOf, SHIPPED_ADDON } from '../parts.js';
import { verdictOn } from '../report.js';

const applies = process.platform === 'linux' && process.arch === 'x64';
const isReady =
  which('micromamba') && ['p256', 'k283'].every((part) => chosenParts().includes(part));

if (applies)
  describe.runIf(isReady)('the addon', () => {
    let addon;
    beforeAll(async () => {
      addon = readAddon(await findObjdump(), SHIPPED_ADDON);
    }, 600_000);

    /** Why a claim is refused, once `edit` has changed the last instruction called `name` in each function. */
    function refusal(claim, name, edit, row = rowOf(claim.split(' ')[0])) {
      const functions = addon.functions.map((func) => {
        const at = func.body.findLastIndex((each) => each.name === name);
        return at < 0
          ? func
          : { ...func, body: func.body.toSpliced(at, 1, ...edit(func.body[at])) };
      });
      return verdictOn(
        addonClaims([row], { ...addon, functions }).find((each) => each.name === claim),
      ).refusal;
    }
    const renamed = (name) => (old) => [{ ...old, name }];

    test.each([
      ['p256 mul on ADX', 'adcx', renamed('adox')],
      ['p256 mul on ADX', 'sbb', renamed('sub')],
      ['p256 mul on ADX', 'sbb', renamed('rcl')],
      ['p256 mul on AVX2', 'vpsubq', renamed('vpaddq')],
      ['p256 mul on IFMA in 8 lanes', 'vpmadd52huq', () => []],
      ['k283 square on PCLMULQDQ', 'vpxor', () => []],
    ])('refuses %s with a fault in its last %s', (claim, name, edit) => {
      expect(refusal(claim, name, (old) => [old])).toBeUndefined();
      expect(refusal(claim, name, edit)).toEqual(expect.any(String));
    });

    test('refuses dropped carries that the example does not show', () => {
      const verdict = (func) =>
        verdictOn(addonClaims([rowOf('p256')], { ...addon, functions: [func] })[0]).refusal;
      const product = addon.functions.find((func) => verdict(func) === undefined);
      const refusals = product.body.flatMap((old, at) =>
        old.name === 'adc'
          ? [verdict({ ...product, body: product.body.with(at, { ...old, name: 'add' }) })]
          : [],
      );
      expect(refusals).toContain('the result is not shown to be right modulo p');
    });

    test('refuses a wrong prime', () => {
      const row = { ...rowOf('p256'), modulus: rowOf('p256').modulus.replace(/f$/, 'd') };
      expect(refusal('p256 mul on ADX', 'none', undefined, row)).toMatch(/not found/);
    });
  });
