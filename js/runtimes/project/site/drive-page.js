// Uses each view of the benchmark page from within, in a browser that no test tool can drive.
import { outcome, report } from './report.js';

const home = location.hash;
const shown = (selector) => [
  ...document.querySelectorAll(`main > section:not([hidden]) ${selector}`),
];
const text = (selector) =>
  shown(selector)
    .map((element) => element.textContent)
    .join(' ');
const pause = () => new Promise((resolve) => setTimeout(resolve, 300));

async function until(isDone) {
  do await pause();
  while (!isDone());
}

/** Follows a link. Firefox may take a while to tell the page of it. */
const go = (link) =>
  new Promise((resolve) => {
    addEventListener('hashchange', resolve, { once: true });
    location.hash = link;
  });

async function press(label) {
  await pause();
  shown('button')
    .find((button) => button.textContent === label)
    .click();
}

/** Ticks a peer while a race runs, and then another. */
async function change() {
  await go('race?curves=p256,k283&rounds=21');
  await press('Run the race');
  await until(() => text('.doing').includes('budget'));
  return ['libsodium', 'tiny-secp256k1'].map((peer) => {
    shown(`input[value="${peer}"]`)[0].click();
    return text('.status');
  });
}

async function run(link, verb, selector) {
  await go(link);
  await press(verb);
  await until(() => /Done|Stopped/.test(text('.status')));
  await pause();
  return { status: text('.status'), problems: text('.problem').trim(), result: text(selector) };
}

async function play() {
  await go('playground?curve=k283&format=der');
  await until(() => text('.digits'));
  await press('Make keys');
  await until(() => shown('textarea')[0].value);
  await press('Sign');
  await until(() => text('.good'));
  await go(`${location.hash}&hash=sha512`);
  await press('Verify');
  await until(() => text('.outlet').includes('valid'));
  return text('.outlet');
}

async function teach() {
  await go('classroom');
  await until(() => text('.readout').includes('Q ='));
  await press('Show all');
  return text('.readout');
}

const STEPS = {
  change,
  race: () => run('race?curves=p256,ed25519&operations=verify', 'Run the race', '.tile'),
  coordinates: () => run('coordinates?curve=k163&window=3', 'Measure', '.conclusion'),
  papers: () => run('papers?papers=king', 'Run the experiments', '.verdicts'),
  play,
  teach,
};

const found = await outcome(async () => {
  const results = {};
  for (const name of document.querySelector('[data-steps]').dataset.steps.split(','))
    results[name] = await STEPS[name]();
  return results;
});
location.hash = home;
report(found);
