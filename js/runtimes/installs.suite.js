// A release, installed by the package managers other than npm, which `npm test` covers.
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { write } from '../../scripts/support/paths.js';
import { testInstalls } from '../test/package/installs.js';
import { PROJECT, tool } from './support/project.js';

/** Both versions of Yarn name their program `yarn`. */
const yarn = (name) => [process.execPath, join(PROJECT, '../node_modules', name, 'bin/yarn.js')];

const pnpm = {
  install: (_, url) => ({
    command: [tool('pnpm'), 'install', `--registry=${url}`, '--config.update-notifier=false'],
  }),
  omit: ['--no-optional'],
  override: (overrides) => ({ files: { 'pnpm-workspace.yaml': JSON.stringify({ overrides }) } }),
};

const classic = {
  install(cwd, url) {
    write(join(cwd, '.yarnrc'), `registry "${url}"\ndisable-self-update-check true\n`);
    return { command: [...yarn('yarn'), 'install', '--non-interactive'] };
  },
  omit: ['--ignore-optional'],
  // It looks at `os` and `cpu` only once it has a package's tarball.
  downloadsAll: true,
  override: (resolutions) => ({ manifest: { resolutions } }),
};

// It keeps the main package in a zip file, and has no flag that omits optional packages.
const plugAndPlay = {
  install: (_, url) => ({
    command: [...yarn('@yarnpkg/cli-dist'), 'install'],
    node: [...yarn('@yarnpkg/cli-dist'), 'node'],
    env: {
      YARN_NPM_REGISTRY_SERVER: url,
      YARN_UNSAFE_HTTP_WHITELIST: '127.0.0.1',
      YARN_ENABLE_TELEMETRY: '0',
    },
  }),
  override: (resolutions) => ({ manifest: { resolutions } }),
};

testInstalls({ test, before, after }, { pnpm, 'Yarn 1': classic, 'Yarn 4': plugAndPlay });
