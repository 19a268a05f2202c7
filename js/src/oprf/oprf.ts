// RFC 9497.
import { domains } from '../api/domain.js';
import { atIndex, errorOf } from '../api/failure.js';
import type { EdwardsGroup, Group } from '../api/group-types.js';
import { ask, beginRequest, readResult, send } from '../api/request.js';
import { byteLength, classOf, EMPTY, expectBytes, wrongType } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { expectChoice, expectOptions, type Options } from '../options.js';
import { drawSeed } from '../random.js';
import { refuseSeed } from '../schemes/arguments.js';
import { validator } from '../schemes/keypair.js';
import { expectScalar, type GroupDomain, scalarLength } from '../schemes/operands.js';
import { withFrame } from '../wire/frame.js';
import type { Operation } from '../wire/operation.js';
import { countList, expectInput, lengthOf, MOST_INPUT } from './arguments.js';
import type { Oprf, OprfMode } from './types.js';

/** The RFC's identifier for each group. */
const IDENTIFIERS = new Map([
  ['ristretto255', 'ristretto255-SHA512'],
  ['p256', 'P256-SHA256'],
  ['p384', 'P384-SHA384'],
  ['p521', 'P521-SHA512'],
]);

/** The one result of `count` items. Each is copied as soon as `at` has checked it. */
function askOfList<Settings, Item, Result>(
  domain: GroupDomain,
  [operation, settings]: [Operation<Settings, Item, Result>, Settings],
  [count, at]: [number, (index: number) => Item],
  errorFor: (failure: wire.Failure) => unknown,
): Result {
  return withFrame((frame) => {
    beginRequest(frame, domain, operation, settings);
    for (let index = 0; index < count; index++) {
      try {
        operation.writeItem(frame, at(index));
      } catch (error) {
        throw atIndex(error, index);
      }
    }
    return readResult(send(frame, domain), operation, (failure) => {
      throw failure.index === undefined
        ? errorFor(failure)
        : atIndex(errorFor(failure), failure.index);
    });
  });
}

function createOprf(group: Group, domain: GroupDomain, suite: wire.OprfSuite): Oprf {
  const hasProofs = suite.mode !== 'oprf';
  const isSec1 = 'lengths' in domain;
  const elementLength = isSec1 ? domain.lengths.compressedPublicKey : domain.length;
  const isElement = validator(domain, wire.OPRF_CHECK_ELEMENT, (element) => ({ element }));

  /** The error for the element that the core refused. */
  const badElement = (failure: wire.Failure, name: string, element: Uint8Array) =>
    errorOf(failure, domain, {
      argument: failure.code === 'INVALID_PUBLIC_KEY' ? name : undefined,
      malformed: () =>
        `it must have ${elementLength} bytes${isSec1 ? ' that begin with 2 or 3' : ''}, ` +
        (byteLength(element) === elementLength
          ? 'but begins otherwise'
          : `but has ${byteLength(element)}`),
    });

  /** The value of an option that only some modes take. */
  function optionOf(options: Options, name: string, isTaken: boolean): unknown {
    const value = options[name];
    if (isTaken || value === undefined) return value;
    const message = `the mode '${suite.mode}' takes no ${name}, which is for ${name === 'info' ? "'poprf'" : "'voprf' and 'poprf'"}`;
    throw new CurvecraftError('INVALID_ARGUMENT', message);
  }

  function infoOf(options: Options): Uint8Array | string {
    const info = optionOf(options, 'info', suite.mode === 'poprf');
    return info === undefined ? EMPTY : expectInput(info, 'info');
  }

  const serverSettings = (secretKey: unknown, options: unknown) => ({
    suite,
    info: infoOf(expectOptions(options, ['info'])),
    secretKey: expectScalar(domain, secretKey, 'secretKey'),
  });

  function checkItem(item: unknown): wire.FinalizeItem {
    if (classOf(item) !== 'Object') {
      throw wrongType('it', 'the object { input, blind, blinded, evaluated }', item);
    }
    const { input, blind, blinded, evaluated } = item as Options;
    return {
      input: expectInput(input, 'input'),
      blind: expectScalar(domain, blind, 'blind'),
      // Only a proof is about it.
      blinded: hasProofs ? expectBytes(blinded, 'blinded') : EMPTY,
      evaluated: expectBytes(evaluated, 'evaluated'),
    };
  }

  return Object.freeze<Oprf>({
    keygen(unwanted?: unknown) {
      refuseSeed(unwanted);
      const secretKey = group.scalars.random();
      return {
        secretKey,
        publicKey: group.multiplyBase(secretKey, isSec1 ? { compressed: true } : {}),
      };
    },

    deriveKeyPair(value, keyInfo) {
      const seed = expectBytes(value, 'seed');
      const length = byteLength(seed);
      if (length < 32 || length > 255) {
        const message = `seed must have 32 to 255 bytes, but has ${length}`;
        throw new CurvecraftError('INVALID_ARGUMENT', message);
      }
      const settings = { suite, seed, keyInfo: expectInput(keyInfo, 'keyInfo') };
      return ask(domain, wire.OPRF_DERIVE_KEY_PAIR, settings);
    },

    blind(value) {
      const [input, blind] = [expectInput(value, 'input'), group.scalars.random()];
      return { blind, blinded: ask(domain, wire.OPRF_BLIND, { suite, input, blind }) };
    },

    blindEvaluate(list, secretKey, options) {
      const count = countList(list, 'blindedList', 'blinded elements');
      const settings = {
        ...serverSettings(secretKey, options),
        entropy: hasProofs ? drawSeed() : EMPTY,
      };
      try {
        const { evaluated, proof } = askOfList(
          domain,
          [wire.OPRF_BLIND_EVALUATE, settings],
          [count, (index) => ({ bytes: expectBytes(list[index], 'blinded') })],
          (failure) =>
            failure.index === undefined
              ? errorOf(failure, domain)
              : badElement(failure, 'blinded', list[failure.index]),
        );
        return { evaluated: [...evaluated], proof: hasProofs ? proof : undefined };
      } finally {
        settings.entropy.fill(0);
      }
    },

    finalize(items, given) {
      const count = countList(items, 'items', '{ input, blind, blinded, evaluated }');
      const options = expectOptions(given, ['publicKey', 'proof', 'info']);
      const [publicKey, proof] = ['publicKey', 'proof'].map((name) => {
        const value = optionOf(options, name, hasProofs);
        return hasProofs ? expectBytes(value, name) : EMPTY;
      });
      let room = MOST_INPUT;
      const at = (index: number): wire.FinalizeItem => {
        const item = checkItem(items[index]);
        room -= lengthOf(item.input);
        if (room >= 0) return item;
        throw new CurvecraftError('LIMIT_EXCEEDED', 'the inputs may have at most 16 MiB in all');
      };
      const errorFor = (failure: wire.Failure): CurvecraftError => {
        if (failure.code === 'INVALID_SIGNATURE') {
          const form = `it must be two scalars below n, of ${scalarLength(domain)} bytes each`;
          return errorOf(failure, domain, { argument: 'proof', malformed: () => form });
        }
        if (failure.index === undefined) return badElement(failure, 'publicKey', publicKey);
        if (failure.code !== 'INVALID_PUBLIC_KEY')
          return errorOf(failure, domain, { argument: 'blind' });
        const item = checkItem(items[failure.index]);
        const name = isElement(item.evaluated) ? 'blinded' : 'evaluated';
        return badElement(failure, name, item[name]);
      };
      const settings = { suite, publicKey, proof, info: infoOf(options) };
      return [...askOfList(domain, [wire.OPRF_FINALIZE, settings], [count, at], errorFor)];
    },

    evaluate: (input, secretKey, options) =>
      ask(domain, wire.OPRF_EVALUATE, {
        ...serverSettings(secretKey, options),
        input: expectInput(input, 'input'),
      }),
  });
}

/**
 * The oblivious pseudorandom function of RFC 9497 on `ristretto255`, or on the group of `p256`, `p384`
 * or `p521`.
 *
 * @example
 * const oprf = oprfOf(ristretto255, 'oprf');
 * const { blind, blinded } = oprf.blind('a password');
 */
export function oprfOf<Mode extends OprfMode>(group: Group | EdwardsGroup, mode: Mode): Oprf<Mode> {
  const domain = domains.get(group);
  if (!domain) throw wrongType('group', 'ristretto255, or a group that groupOf gave', group);
  if (!('scalars' in group)) {
    const message = `group must be a group, but is a curve: pass groupOf(${domain.name})`;
    throw new CurvecraftError('INVALID_ARGUMENT', message);
  }
  const identifier = IDENTIFIERS.get(domain.name);
  if (!identifier) {
    const message = `RFC 9497 has no suite on ${domain.name}: use ${[...IDENTIFIERS.keys()].join(', ')}`;
    throw new CurvecraftError('UNSUPPORTED', message, { reason: 'no-suite' });
  }
  const checked = wire.OPRF_MODE_NAMES[expectChoice(mode, 'mode', wire.OPRF_MODE_NAMES)];
  return createOprf(group as Group, domain, { mode: checked, identifier }) as Oprf<Mode>;
}
