import { which } from './process.js';

/** Flags that keep Chromium off the network. */
export const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** The browser that `CHROMIUM` names, or else one on PATH. */
export const findChromium = () =>
  process.env.CHROMIUM ?? which('chromium') ?? which('chromium-browser') ?? which('google-chrome');
