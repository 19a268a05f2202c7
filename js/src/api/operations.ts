import { byteLength, EMPTY, isBytes } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { expectOptions } from '../options.js';
import * as wire from '../wire/protocol.js';
import type { Call, Method } from './call.js';
import type { Domain, Port } from './domain.js';
import { keygen } from './keygen.js';
import * as methods from './methods.js';
import { run } from './request.js';
import {
  compressedFlag,
  ECDH_OPTIONS,
  ecdhSettings,
  expectFormat,
  plainSettings,
  type Settings,
  SIGN_OPTIONS,
  signatureSettings,
  VERIFY_OPTIONS,
} from './settings.js';
import type { Operations } from './types.js';

/** The calls on single values, for the curve that `port` leads to. */
export function createOperations(domain: Domain, port: Port): Operations {
  const call = <Result>(
    method: Method<Result>,
    settings: Settings = plainSettings(domain),
  ): Call<Result> => ({ domain, port, method, settings });
  const withKeyOptions = <Result>(method: Method<Result>, options: unknown): Call<Result> => {
    const flag = compressedFlag(domain, expectOptions(options, ['compressed']));
    return call(method, plainSettings(domain, flag));
  };
  const withSignatureOptions = <Result>(
    method: Method<Result>,
    options: unknown,
    names: readonly string[],
  ): Call<Result> =>
    call(method, signatureSettings(domain, method.operation, expectOptions(options, names)));
  const isValid = (method: Method<boolean>, value: unknown): boolean =>
    isBytes(value) && byteLength(value) > 0 && run(call(method), value);

  return {
    keygen: (unwanted?: unknown) => keygen(domain, port, unwanted),
    getPublicKey: (secretKey, options) =>
      run(withKeyOptions(methods.PUBLIC_KEY, options), secretKey),
    sign: (message, secretKey, options) =>
      run(withSignatureOptions(methods.SIGN, options, SIGN_OPTIONS), message, secretKey),
    verify: (signature, message, publicKey, options) =>
      run(
        withSignatureOptions(methods.VERIFY, options, VERIFY_OPTIONS),
        signature,
        message,
        publicKey,
      ),
    ecdh(secretKey, publicKey, options) {
      const settings = ecdhSettings(domain, expectOptions(options, ECDH_OPTIONS));
      return run(call(methods.ECDH, settings), secretKey, publicKey);
    },
    isValidPublicKey: (bytes) => isValid(methods.IS_PUBLIC_KEY, bytes),
    isValidSecretKey: (bytes) => isValid(methods.IS_SECRET_KEY, bytes),
    convertPublicKey: (publicKey, options) =>
      run(withKeyOptions(methods.CONVERT_KEY, options), publicKey),
    convertSignature(signature, from, to) {
      const settings = plainSettings(domain, 0, expectFormat(domain, from, 'from'));
      const target = expectFormat(domain, to, 'to');
      if (target === wire.RECOVERED) {
        const message = "no signature converts to recovered: sign with { format: 'recovered' }";
        throw new CurvecraftError('UNSUPPORTED', message);
      }
      const method = target === wire.DER ? methods.TO_DER : methods.TO_COMPACT;
      return run(call(method, settings), signature, EMPTY);
    },
    recoverPublicKey(signature, message, options) {
      const names = ['hash', 'prehashed', 'compressed'];
      return run(withSignatureOptions(methods.RECOVER, options, names), signature, message);
    },
    backend() {
      const { name, fallbackReason } = port.core.get();
      const names = String.fromCharCode(...run(call(methods.command(wire.KERNELS))));
      const kernels = names.split(' ').slice(0, -1);
      return fallbackReason === undefined ? { name, kernels } : { name, kernels, fallbackReason };
    },
    async ready() {
      await port.core.ready();
      run(call(methods.command(wire.BUILD_TABLES)));
    },
  };
}
