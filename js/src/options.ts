import { classOf, describe, wrongType } from './bytes.js';
import { CurvecraftError } from './errors.js';

/** An options object whose names have been checked, but not its values. */
export type Options = Readonly<Record<string, unknown>>;

/** The options of a call that was given none. */
const NO_OPTIONS: Options = {};

/** A name for an error message. Only a short one is quoted, since a long one could be a key. */
export function quote(value: unknown): string {
  return typeof value === 'string' && value.length <= 26 ? `'${value}'` : describe(value);
}

/** `options`, if it is absent or an object with no name but these. Throws `INVALID_ARGUMENT`. */
export function expectOptions(options: unknown, names: readonly string[], hint = ''): Options {
  if (options === undefined) return NO_OPTIONS;
  if (classOf(options) !== 'Object') {
    throw wrongType(
      'options',
      names.length ? `an object with any of ${names.join(', ')}` : 'left out',
      options,
      hint,
    );
  }
  for (const name of Object.keys(options as object)) {
    if (!names.includes(name)) {
      const message = `unknown option ${quote(name)}: this call takes ${names.join(', ') || 'none'}${hint}`;
      throw new CurvecraftError('INVALID_ARGUMENT', message);
    }
  }
  return options as Options;
}

/** The boolean option `name`, or `fallback` if it is absent. Throws `INVALID_ARGUMENT`. */
export function booleanOption(options: Options, name: string, fallback = false): boolean {
  const value = options[name];
  if (value === undefined) return fallback;
  if (typeof value !== 'boolean') throw wrongType(name, 'true or false', value);
  return value;
}

/** The index of `value` among `choices`. Throws `INVALID_ARGUMENT`, which calls it `name`. */
export function expectChoice(
  value: unknown,
  name: string,
  choices: readonly string[],
  hint = '',
): number {
  const index = choices.indexOf(value as string);
  if (index >= 0) return index;
  const message = `${name} must be one of ${choices.join(', ')}, but is ${quote(value)}${hint}`;
  throw new CurvecraftError('INVALID_ARGUMENT', message);
}
