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

async function press(label) {
  await pause();
  shown('button')
    .find((button) => button.textContent === label)
    .click();
}

async function run(link, verb, selector) {
  location.hash = link;
  await press(verb);
  await until(() => /Done|Stopped/.test(text('.status')));
  await pause();
  return { status: text('.status'), problems: text('.problem').trim(), result: text(selector) };
}

async function play() {
  location.hash = 'playground?curve=k283';
  await until(() => text('.digits'));
  await press('Make keys');
  await until(() => shown('textarea')[0].value);
  await press('Sign');
  await until(() => text('.good'));
  await press('Verify');
  await until(() => text('.outlet').includes('valid'));
  return text('.good, main > section:not([hidden]) .bad');
}

async function teach() {
  location.hash = 'classroom?g=5,1';
  await until(() => text('.readout').includes('Q ='));
  await press('Show all');
  return text('.readout');
}

const views = await outcome(async () => ({
  race: await run('race?curves=p256,k283&rounds=3', 'Run the race', '.tile strong'),
  coordinates: await run('coordinates?curve=k163', 'Measure', '.breakdown h2'),
  papers: await run('papers?papers=king', 'Run the experiments', '.verdicts'),
  playground: await play(),
  classroom: await teach(),
}));
location.hash = home;
report(views);
