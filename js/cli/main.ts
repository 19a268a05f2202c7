#!/usr/bin/env node
// The command `curvecraft`.
import { parseArgs } from 'node:util';
import { CurvecraftError } from '../src/errors.js';
import { bench } from './bench.js';
import { type Call, type Command, choose, UsageError } from './command.js';
import { coordinates } from './coordinates.js';
import { inspect } from './inspect.js';
import { papers } from './papers.js';
import { asJson, columns, printable, progress } from './terminal.js';
import { verify } from './verify.js';

declare const VERSION: string;

const COMMANDS: Record<string, Command> = { bench, coordinates, papers, inspect, verify };
const COMMON = { json: 'Prints one JSON value, and nothing else', help: 'Prints this help' };

function overview(): string {
  const rows = Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary]);
  const more = 'Each command takes --json and --help. `curvecraft --version` prints the version.';
  return ['Usage: curvecraft COMMAND', '', ...columns(rows), '', more].join('\n');
}

function helpOf(name: string, { synopsis, summary, options, notes }: Command): string {
  const rows = Object.entries({ ...options, ...COMMON }).map(([key, help]) => [`--${key}`, help]);
  const lines = [`Usage: curvecraft ${name} ${synopsis}`, '', summary, '', ...columns(rows)];
  return [...lines, ...(notes ? ['', notes] : [])].join('\n');
}

function parse(args: string[], command: Command): Call {
  const options = Object.keys({ ...command.options, ...COMMON }).map((key) => {
    const [name, value] = key.split(' ');
    return [name, { type: value ? 'string' : 'boolean' }] as const;
  });
  try {
    const config = { args, options: Object.fromEntries(options), allowPositionals: true };
    const { values, positionals } = parseArgs(config);
    const flags = new Set(Object.keys(values).filter((name) => values[name] === true));
    function print(...lines: string[]): void {
      progress('');
      if (!flags.has('json')) console.log(lines.map(printable).join('\n'));
    }
    return { operands: positionals, values: values as Call['values'], flags, print };
  } catch (error) {
    throw new UsageError((error as Error).message.replaceAll('\n', ' '));
  }
}

/** Carries out a call, and gives the exit status. */
async function run([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    console.error(overview());
    return 2;
  }
  if (['--help', '-h', 'help', '--version'].includes(name)) {
    console.log(name === '--version' ? VERSION : overview());
    return 0;
  }
  const command = COMMANDS[choose('command', Object.keys(COMMANDS), name)];
  const call = parse(args, command);
  if (call.flags.has('help')) {
    console.log(helpOf(name, command));
    return 0;
  }
  const [least, most] = command.operands;
  if (call.operands.length < least || call.operands.length > most) {
    throw new UsageError(`expected: curvecraft ${name} ${command.synopsis}`);
  }
  const { json, failed } = await command.run(call).finally(() => progress(''));
  if (call.flags.has('json')) console.log(asJson(json));
  return failed ? 1 : 0;
}

/** Reports an error that is the user's to mend, and gives the exit status. Any other is a bug. */
function report(error: unknown, args: string[]): number {
  const isUsage = error instanceof UsageError;
  if (!isUsage && !(error instanceof CurvecraftError)) throw error;
  const { code = 'USAGE', reason, message } = error as Partial<CurvecraftError>;
  if (args.includes('--json')) console.log(asJson({ error: { code, reason, message } }));
  console.error(`curvecraft: ${printable(`${message}`)}`);
  if (!isUsage) return 1;
  const name = Object.hasOwn(COMMANDS, args[0]) ? `${args[0]} ` : '';
  console.error(`Try \`curvecraft ${name}--help\`.`);
  return 2;
}

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(141);
});

const args = process.argv.slice(2);
run(args)
  .catch((error) => report(error, args))
  .then((status) => {
    process.exitCode = status;
  });
