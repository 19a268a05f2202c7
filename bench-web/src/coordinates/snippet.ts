// The code that reproduces a cell.
import type { MethodPair } from 'curvecraft/lab';
import { isRaced } from '../catalogue.js';
import { type GridOrder, methodOf } from './model.js';

const OWN = 'const { secretKey } = curve.keygen();';

/** Each operation's preparations, and then its call. */
const CALLS: Record<GridOrder['operation'], string[]> = {
  keygen: ['curve.keygen()'],
  ecdh: [OWN, 'const { publicKey } = curve.keygen();', 'curve.ecdh(secretKey, publicKey)'],
  sign: [OWN, "curve.sign('hello', secretKey)"],
  verify: [
    'const { secretKey, publicKey } = curve.keygen();',
    "const signature = curve.sign('hello', secretKey);",
    "curve.verify(signature, 'hello', publicKey)",
  ],
};

/** A module that runs a cell's operation and prints its counts. */
export function snippet(order: GridOrder, pair: MethodPair): string {
  const { curve, operation } = order;
  const options = Object.entries(methodOf(order, pair)).map(
    ([name, value]) => `  ${name}: ${typeof value === 'string' ? `'${value}'` : value},`,
  );
  const imports = isRaced(curve)
    ? [
        `import { ${curve} } from 'curvecraft';`,
        "import { countOperations, withMethod } from 'curvecraft/lab';",
      ]
    : [`import { countOperations, ${curve}, withMethod } from 'curvecraft/lab';`];
  return [
    ...imports,
    '',
    `const curve = withMethod(${curve}, {`,
    ...options,
    '});',
    ...CALLS[operation].slice(0, -1),
    `const run = () => ${CALLS[operation].at(-1)};`,
    'console.log(countOperations(curve, run));',
  ].join('\n');
}
