// Why a signature does not verify, in terms of what the visitor has chosen.
import { FORMATS, HASHES, type Hash, keysOf } from '../catalogue.js';

/** What the visitor chooses of a signature. */
export interface Choices {
  message: string;
  format: keyof typeof FORMATS;
  hash: Hash | 'default';
  id: string;
}

/** What a curve lets the visitor choose. */
export interface Freedom {
  /** Its own hash, if it has a choice of formats and hashes. */
  hash: Hash | undefined;
  hasId: boolean;
}

/** Other choices, and the words for what sets them apart. */
type Change = [Partial<Choices>, string];

/** The standard's default, OpenSSL 3's, and that of the standard's example. */
const IDS = ['1234567812345678', '', 'ALICE123@YAHOO.COM'];

function messagesLike(message: string): Change[] {
  const changes: [string, string][] = [
    [`${message}\n`, 'a line break at the end of the message, as echo writes one'],
    [message.replace(/\n$/, ''), 'no line break at the end of the message'],
    [message.replaceAll('\n', '\r\n'), 'Windows line breaks in the message, which a browser drops'],
    [`${message}\n`.replaceAll('\n', '\r\n'), 'a Windows line break at the end of the message'],
  ];
  return changes.flatMap(([text, words]) => (text === message ? [] : [[{ message: text }, words]]));
}

/** For each thing that can be chosen, the other choices. */
function alternatives(chosen: Choices, { hash: own, hasId }: Freedom): Change[][] {
  const hash = chosen.hash === 'default' ? own : chosen.hash;
  const others = <T>(all: readonly T[], one: T | undefined) => all.filter((each) => each !== one);
  return [
    others(own ? keysOf(FORMATS) : [], chosen.format).map((format) => [
      { format },
      `the format ${FORMATS[format]} in place of ${FORMATS[chosen.format]}`,
    ]),
    others(own && !hasId ? keysOf(HASHES) : [], hash).map((other) => [
      { hash: other },
      `the hash ${HASHES[other]} in place of ${HASHES[hash as Hash]}`,
    ]),
    others(hasId ? IDS : [], chosen.id).map((id) => [
      { id },
      id ? `the SM2 ID ${id}` : 'an empty SM2 ID',
    ]),
    messagesLike(chosen.message),
  ];
}

/** The fewest changes to `chosen` with which `verifies` holds, in words, if there are any. */
export function changesFor(
  chosen: Choices,
  freedom: Freedom,
  verifies: (choices: Choices) => boolean,
): string[] | undefined {
  const combinations = alternatives(chosen, freedom).reduce<Change[][]>(
    (sofar, changes) => sofar.flatMap((some) => [some, ...changes.map((one) => [...some, one])]),
    [[]],
  );
  return combinations
    .sort((a, b) => a.length - b.length)
    .find((some) => verifies(Object.assign({ ...chosen }, ...some.map(([change]) => change))))
    ?.map(([, words]) => words);
}
