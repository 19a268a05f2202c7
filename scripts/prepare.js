// Builds the package when it is packed (`prepack`), or installed from git (`postprepare`). It is not
// the script `prepare`, because npm warns of that one to all who install the tarball.
import { buildPackage } from './build/package.js';
import { main, say } from './support/process.js';

const { npm_command: command, npm_lifecycle_event: event } = process.env;
// npm installs the dependencies of a git URL's clone with this set, and then takes its files.
const isGitInstall = '_PACOTE_NO_PREPARE_' in process.env;

await main(async () => {
  // Installing a checkout's own dependencies should not take minutes.
  if (event !== 'prepack' && !isGitInstall) say('next: `npm start`, `npm test` or `npm run build`');
  else await buildPackage({ lenient: command !== 'pack' && command !== 'publish' });
});
