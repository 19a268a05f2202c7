// npm's hooks. They build the package when it is packed (`prepack`) or installed from git
// (`postprepare`). That is not the script `prepare`, of which npm warns all who install the tarball.
import { buildPackage } from './build/package.js';
import { removeSignposts, writeSignposts } from './build/signposts.js';
import { ROOT } from './support/paths.js';
import { main, say } from './support/process.js';

const { npm_command: command, npm_lifecycle_event: event } = process.env;
// npm installs the dependencies of a git URL's clone with this set, and then takes its files.
const isGitInstall = '_PACOTE_NO_PREPARE_' in process.env;

await main(async () => {
  if (event === 'prepublishOnly') {
    throw new Error('refusing to publish a checkout: publish the tarballs of `npm run release`');
  }
  if (event === 'postpack') return removeSignposts(ROOT);
  // Installing a checkout's own dependencies should not take minutes.
  if (event !== 'prepack' && !isGitInstall) {
    return say('next: `npm start`, `npm test` or `npm run build`');
  }
  await buildPackage({ lenient: command !== 'pack' });
  writeSignposts(ROOT);
});
