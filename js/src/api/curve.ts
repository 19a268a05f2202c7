import type { LazyCore } from '../backend/core.js';
import type { CurveName } from '../names.js';
import { expectOptions, type Options } from '../options.js';
import * as wire from '../wire/protocol.js';
import { expectSignal, runEachAsync } from './async.js';
import { runEach } from './batch.js';
import type { Call, Method } from './call.js';
import { createDomain, type Definition } from './domain.js';
import { ECDH_EACH, SIGN, VERIFY_EACH } from './methods.js';
import { createOperations } from './operations.js';
import { prepare } from './prepare.js';
import { seeded } from './seeded.js';
import {
  ECDH_OPTIONS,
  ecdhSettings,
  SIGN_OPTIONS,
  signatureSettings,
  VERIFY_OPTIONS,
} from './settings.js';
import type { Curve, CurveParams } from './types.js';

/** A named curve. */
export interface NamedDefinition extends Definition {
  readonly name: CurveName;
  /** Its place in the core's list, `curves::named::ALL`. */
  readonly index: number;
  readonly params: CurveParams;
}

/** The public object of a named curve. Making it loads nothing. */
export function createCurve(definition: NamedDefinition, core: LazyCore): Curve {
  const { name, index, params } = definition;
  const domain = createDomain(definition);
  const header = Uint8Array.of(index);
  const port = { header, core: params.type === 'binary' ? seeded(domain, { header, core }) : core };

  const call = <Result>(method: Method<Result>, options: Options): Call<Result> => {
    const settings =
      method.operation === wire.ECDH
        ? ecdhSettings(domain, options)
        : signatureSettings(domain, method.operation, options);
    return { domain, port, method, settings };
  };
  const each =
    <Result>(method: Method<Result>, names: readonly string[]) =>
    (items: readonly unknown[], options?: unknown): Result[] =>
      runEach(call(method, expectOptions(options, names)), items);
  const eachAsync =
    <Result>(method: Method<Result>, names: readonly string[]) =>
    async (items: readonly unknown[], options?: unknown): Promise<Result[]> => {
      const checked = expectOptions(options, [...names, 'signal']);
      const signal = expectSignal(checked.signal);
      return runEachAsync(call(method, checked), items, signal);
    };

  return Object.freeze({
    name,
    constantTime: true,
    lengths: domain.lengths,
    params: Object.freeze(params),
    ...createOperations(domain, port),
    prepare: (publicKey: Uint8Array) => prepare(domain, port, publicKey),
    signEach: each(SIGN, SIGN_OPTIONS),
    verifyEach: each(VERIFY_EACH, VERIFY_OPTIONS),
    ecdhEach: each(ECDH_EACH, ECDH_OPTIONS),
    signEachAsync: eachAsync(SIGN, SIGN_OPTIONS),
    verifyEachAsync: eachAsync(VERIFY_EACH, VERIFY_OPTIONS),
    ecdhEachAsync: eachAsync(ECDH_EACH, ECDH_OPTIONS),
  });
}
