// `npm start`: runs the examples. Unless dist/ already serves them, it builds only what they use.
import { execFileSync } from 'node:child_process';
import { buildPackage, hasWholeBuild } from './build/package.js';
import { ROOT } from './support/paths.js';
import { main, say } from './support/process.js';

await main(async () => {
  const isWhole = hasWholeBuild();
  await buildPackage(isWhole ? {} : { only: 'native', parts: ['p256', 'k283', 'lab'] });
  for (const example of ['quickstart', 'coordinates']) {
    execFileSync(process.execPath, [`examples/${example}.js`], { cwd: ROOT, stdio: 'inherit' });
  }
  if (!isWhole) say('dist/ holds what the examples need; `npm run build` makes the rest');
});
