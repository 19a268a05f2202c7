// Reads the JSON of `npm run bench:peers`, whose shape is in js/bench/report.d.ts, and trusts none of it.
import { RACED, type Raced } from '../catalogue.js';
import { type Guest, heatKey, OPERATIONS, type Spread } from './model.js';

const MAX_BYTES = 2 ** 22;
const MAX_TEXT = 120;
/** Rates beyond these are no measurement, and would break a chart's scale. */
const RATES = { least: 1e-3, most: 1e10 };
const GUEST_OF = new Map<unknown, Guest>([
  ['curvecraft', 'addon'],
  ['node:crypto', 'openssl'],
]);

/** The addon's figures, and those of `node:crypto` beside them. */
export interface Report {
  machine: string;
  curves: Set<Raced>;
  heats: Map<string, { kernels: string[]; rates: Partial<Record<Guest, Spread>> }>;
}

function expected(what: string, path: string): never {
  throw new Error(`Expected ${what} at ${path}.`);
}

const object = (value: unknown, path: string) =>
  typeof value === 'object' && value !== null
    ? (value as Record<string, unknown>)
    : expected('an object', path);

const list = (value: unknown, path: string): unknown[] =>
  Array.isArray(value) ? value : expected('a list', path);

const text = (value: unknown, path: string) =>
  typeof value === 'string' ? value.slice(0, MAX_TEXT) : expected('text', path);

function spread(rate: Record<string, unknown>, path: string): Spread {
  const [low, median, high] = ['worst', 'median', 'best'].map((name) => {
    const value = rate[name];
    const good = typeof value === 'number' && value >= RATES.least && value <= RATES.most;
    return good ? value : expected('a number of operations a second', `${path}.${name}`);
  });
  if (low > median || median > high) expected('worst ≤ median ≤ best', path);
  return { low, median, high };
}

async function parse(file: File): Promise<unknown> {
  if (file.size > MAX_BYTES) throw new Error('This file is over 4 MB, which no report is.');
  const content = await file.text();
  try {
    return JSON.parse(content);
  } catch {
    throw new Error('This file is not JSON.');
  }
}

/** Reads a report, or throws an error that says what is wrong with it and where. */
export async function readReport(file: File): Promise<Report> {
  const json = Object(await parse(file));
  if (json.format !== 'curvecraft-bench')
    throw new Error('This is no report of npm run bench:peers.');
  if (json.version !== 1) throw new Error('This page reads only version 1 of the report.');
  const { cpu, node } = object(json.machine, 'machine');
  const machine = `${text(cpu, 'machine.cpu')}, Node ${text(node, 'machine.node')}`;
  const report: Report = { machine, curves: new Set(), heats: new Map() };

  for (const [i, entry] of list(json.results, 'results').entries()) {
    const path = `results[${i}]`;
    const result = object(entry, path);
    const curve = text(result.curve, `${path}.curve`);
    const operation = text(result.operation, `${path}.operation`);
    const isRaced = Object.hasOwn(RACED, curve) && Object.hasOwn(OPERATIONS, operation);
    if (result.backend !== 'native' || !isRaced) continue;
    const kernels = list(result.kernels, `${path}.kernels`).map((each, j) =>
      text(each, `${path}.kernels[${j}]`),
    );
    const rates = list(result.rates, `${path}.rates`).flatMap((each, j) => {
      const rate = object(each, `${path}.rates[${j}]`);
      const guest = GUEST_OF.get(rate.library);
      return guest ? [[guest, spread(rate, `${path}.rates[${j}]`)] as const] : [];
    });
    report.curves.add(curve as Raced);
    report.heats.set(heatKey(curve, operation), { kernels, rates: Object.fromEntries(rates) });
  }
  if (report.heats.size === 0) throw new Error('This report has no figures for the addon.');
  return report;
}
