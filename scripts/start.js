// `npm start`: runs the examples. Unless dist/ holds a whole build, it builds only what they use.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { buildPackage } from './build/package.js';
import { chosenParts, moduleOf } from './build/parts.js';
import { DIST, ROOT } from './support/paths.js';
import { main, say } from './support/process.js';

await main(async () => {
  const isWhole = chosenParts().every((part) =>
    existsSync(`${DIST}/modules/${moduleOf(part)}.wasm`),
  );
  await buildPackage(
    isWhole ? {} : { only: 'native', parts: ['p256', 'k283', 'lab'], isLeast: true },
  );
  for (const example of ['quickstart', 'coordinates']) {
    execFileSync(process.execPath, [`examples/${example}.js`], { cwd: ROOT, stdio: 'inherit' });
  }
  if (!isWhole) say('dist/ holds what the examples need; `npm run build` makes the rest');
});
