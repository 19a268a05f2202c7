// What a measurement ran on.
import { rounded } from './format.js';

/** The versions that the page was built with. */
declare const VERSIONS: Record<string, string>;

/** The first match wins, because browsers also name the ones they descend from. */
const BROWSERS = {
  Edge: /Edg\w*\/(\d+)/,
  Opera: /OPR\/(\d+)/,
  Firefox: /(?:Firefox|FxiOS)\/(\d+)/,
  Chrome: /(?:Chrome|CriOS)\/(\d+)/,
  Safari: /Version\/(\d+).*Safari/,
};
const SYSTEMS = {
  Android: /Android/,
  iOS: /iPhone|iPad/,
  Windows: /Windows/,
  macOS: /Macintosh/,
  ChromeOS: /CrOS/,
  Linux: /Linux/,
};

function browserName(agent: string): string {
  const system = Object.entries(SYSTEMS).find(([, sign]) => sign.test(agent))?.[0];
  const [browser = 'An unknown browser'] = Object.entries(BROWSERS).flatMap(([name, sign]) => {
    const version = agent.match(sign)?.[1];
    return version ? `${name} ${version}` : [];
  });
  return system ? `${browser} on ${system}` : browser;
}

/** The browser and the libraries, and once a run has begun its kernels and its clock. */
export function environment(kernels: string[], tickMilliseconds?: number) {
  const { userAgent, hardwareConcurrency: cores } = navigator;
  return {
    browser: browserName(userAgent),
    userAgent,
    cores,
    libraries: VERSIONS,
    kernels,
    tickMilliseconds,
  };
}

/** The value of {@link environment}. */
export type Environment = ReturnType<typeof environment>;

/** An environment in a line. */
export function describeEnvironment({ browser, cores, kernels, tickMilliseconds }: Environment) {
  const parts = [browser, cores === 1 ? '1 core' : `${cores} cores`];
  if (tickMilliseconds !== undefined) {
    parts.push(`WebAssembly kernels: ${kernels.join(', ')}`);
    parts.push(`clock step ${rounded(tickMilliseconds)}\u00a0ms`);
  }
  return parts.join(' · ');
}
