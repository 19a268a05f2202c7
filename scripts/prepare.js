// npm's `prepare`: builds the package when it is packed, or installed from git or a folder.
import { realpathSync } from 'node:fs';
import { sep } from 'node:path';
import { buildPackage } from './build/package.js';
import { ROOT } from './support/paths.js';
import { main, say } from './support/process.js';

const { npm_command: command, npm_config_user_agent: agent, INIT_CWD: origin } = process.env;
const packing = command === 'pack' || command === 'publish';
const calledFromHere = origin !== undefined && `${realpathSync(origin)}${sep}`.startsWith(ROOT);

await main(async () => {
  // npm also runs `prepare` once it has installed this checkout's own dependencies, which should
  // not take minutes. For a git URL it does that first, and then runs `prepare` again.
  if (agent?.startsWith('npm/') && calledFromHere && (command === 'install' || command === 'ci')) {
    say('next: `npm start`, `npm test` or `npm run build`');
  } else {
    await buildPackage({ lenient: !packing });
  }
});
