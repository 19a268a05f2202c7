// A program against every public type of commit 9f20b7b. It is compiled, never run, and no change
// may rewrite it.
import {
  type AsyncOptions,
  type Backend,
  type Bytes,
  type Curve,
  CurvecraftError,
  type CurveName,
  type CurveParams,
  type EcdhItem,
  type EcdhOptions,
  type ErrorCode,
  getCurve,
  type HashName,
  type HashOptions,
  type KeyPair,
  k283,
  type Lengths,
  listCurves,
  type Message,
  type PreparedKey,
  type PublicKeyOptions,
  type RecoverOptions,
  type SignatureFormat,
  type SignItem,
  type SignOptions,
  sm2,
  type VerifyItem,
  type VerifyOptions,
} from 'curvecraft';
import * as keys from 'curvecraft/keys';
import * as lab from 'curvecraft/lab';
import { p256 } from 'curvecraft/p256';

/** Compiles only if `value` is a `T`. */
declare function is<T>(value: T): void;

export async function curves(curve: Curve, message: Message, options: SignOptions & AsyncOptions) {
  is<Curve[]>([p256, k283, sm2, getCurve('P-256'), ...listCurves().map(getCurve)]);
  is<CurveName[]>([curve.name, 'secp160r1', 'p521', 'brainpoolP512r1', 'sect239k1', 'wtls5']);
  is<true>(curve.constantTime);
  const {
    secretKey: scalar,
    compressedPublicKey,
    sharedSecret,
    ...others
  }: Lengths = curve.lengths;
  is<number[]>([scalar, compressedPublicKey, sharedSecret, others.publicKey, others.signature]);
  const params: CurveParams = curve.params;
  is<bigint[]>([params.type === 'prime' ? params.p : params.poly, params.a, params.b]);
  is<bigint[]>([params.gx, params.gy, params.n, params.h]);

  is<HashName[]>(['sha1', 'sha224', 'SHA-256', 'sha-384', 'SHA512', 'sm3', 'SM3']);
  is<SignatureFormat[]>(['compact', 'der', 'recovered']);
  is<(boolean | undefined)[]>([options.prehashed, options.lowS]);
  is<HashName | undefined>(options.hash);
  is<SignatureFormat | undefined>(options.format);
  is<Message | undefined>(options.id);
  is<boolean | Uint8Array | undefined>(options.extraEntropy);
  is<AbortSignal | undefined>(options.signal);
  const hashing: HashOptions = { hash: 'sha256', prehashed: false };
  const compressing: PublicKeyOptions = { compressed: true };
  const verifying: VerifyOptions = { ...hashing, format: 'der', lowS: true, id: undefined };
  const recovering: RecoverOptions = { ...hashing, ...compressing };
  const agreeing: EcdhOptions = { cofactor: true };

  const { keygen, sign, verify } = curve;
  const { secretKey, publicKey }: KeyPair = keygen();
  const signature: Bytes = sign(message, secretKey, options);
  is<ArrayBuffer>(signature.buffer);
  is<Parameters<Curve['sign']>>([message, secretKey, options]);
  is<SignOptions | undefined>(options as Parameters<Curve['sign']>[2]);
  is<boolean>(verify(signature, message, publicKey, verifying));
  is<boolean[]>([curve.isValidPublicKey(null), curve.isValidSecretKey('')]);
  is<Bytes[]>([
    curve.getPublicKey(secretKey, compressing),
    curve.ecdh(secretKey, publicKey, agreeing),
    curve.convertPublicKey(publicKey, compressing),
    curve.convertSignature(signature, 'recovered', 'der'),
    curve.recoverPublicKey(signature, message, recovering),
    k283.recoverPublicKey(signature, message),
    sm2.sign(message, secretKey, { hash: 'sha256' }),
  ]);
  // Only `sm2` has `encrypt`, so a variable that is to hold other curves too needs its type stated.
  let chosen: Curve = sm2;
  chosen = p256;
  using prepared: PreparedKey = chosen.prepare(publicKey);
  is<boolean>(prepared.verify(signature, message, verifying));

  const toSign: readonly SignItem[] = [[message, secretKey]];
  const toVerify: readonly VerifyItem[] = [[signature, message, publicKey]];
  const toAgree: readonly EcdhItem[] = [[secretKey, publicKey]];
  is<Bytes[][]>([curve.signEach(toSign, options), await curve.signEachAsync(toSign, options)]);
  is<boolean[][]>([curve.verifyEach(toVerify, verifying), await curve.verifyEachAsync(toVerify)]);
  is<(Bytes | null)[][]>([curve.ecdhEach(toAgree, agreeing), await curve.ecdhEachAsync(toAgree)]);

  is<Promise<void>>(curve.ready());
  const backend: Backend = curve.backend();
  is<['native' | 'wasm', string[], string?]>([
    backend.name,
    backend.kernels,
    backend.fallbackReason,
  ]);
}

export function errors(error: CurvecraftError) {
  is<[Error, 'CurvecraftError', ErrorCode]>([error, error.name, error.code]);
  is<ErrorCode[]>(['INVALID_ARGUMENT', 'INVALID_SECRET_KEY', 'INVALID_PUBLIC_KEY', 'UNSUPPORTED']);
  is<keys.ErrorCode[]>(['INVALID_SIGNATURE', 'INVALID_KEY_FILE', 'UNKNOWN_CURVE']);
  is<lab.ErrorCode[]>(['LIMIT_EXCEEDED', 'BACKEND_UNAVAILABLE', 'RANDOM_UNAVAILABLE']);
  is<(typeof CurvecraftError)[]>([keys.CurvecraftError, lab.CurvecraftError]);
  return new CurvecraftError('UNSUPPORTED', 'message', { cause: error });
}

export function keyFiles(webCrypto: JsonWebKey, options: keys.ExportOptions) {
  const files: keys.KeyFile[] = ['', new Uint8Array(), { kty: 'EC' }, webCrypto, { keys: [{}] }];
  const [key]: keys.ImportedKey[] = files.map(keys.importKey);
  is<[Curve, Bytes, Bytes?]>([key.curve, key.publicKey, keys.importKeyFor(p256, '').secretKey]);
  const toExport: keys.KeyToExport = key;
  is<[Curve, Uint8Array?, Uint8Array?]>([toExport.curve, toExport.secretKey, toExport.publicKey]);
  is<[keys.KeyType?, keys.KeyFormat?]>([options.type, options.format]);
  is<keys.KeyType[]>(['pkcs8', 'sec1', 'spki']);
  is<keys.KeyFormat[]>(['pem', 'der', 'jwk']);
  is<string[]>([keys.exportKey(key), keys.exportKey(toExport, { type: 'sec1', format: 'pem' })]);
  is<Bytes>(keys.exportKey(key, { format: 'der' }));
  is<string | Bytes | keys.Jwk>(keys.exportKey(key, options));
  const jwk: keys.Jwk = keys.exportKey(key, { format: 'jwk' });
  is<['EC', string, string, string, string?]>([jwk.kty, jwk.crv, jwk.x, jwk.y, jwk.d]);
  is<[JsonWebKey, Record<string, unknown>]>([jwk, jwk]);
  return keys.ready();
}

export async function theLab(any: lab.AnyCurve, definition: lab.CurveDefinition) {
  const options: Required<lab.MethodOptions> = {
    coordinates: 'lopez-dahab',
    multiplier: 'split-wnaf',
    window: 4,
    field: 'pipelined',
    randomize: true,
    storeFor: 'generator',
    flipAccumulator: true,
    scanTables: false,
    reduction: 'shaped',
    squaring: 'even-odd',
    inversion: 'gcd',
    constantTables: 6,
    pointTables: true,
    handOver: true,
  };
  const curve: lab.LabCurve = lab.withMethod(any, options);
  is<lab.AnyCurve[]>([curve, p256, 'P-256', lab.curve1174, lab.e222, lab.edwards448]);
  is<lab.LabCurve[]>([lab.defineCurve(definition), lab.defineCurve(p256.params)]);
  is<[string, false, Lengths]>([curve.name, curve.constantTime, curve.lengths]);
  is<lab.Family>(curve.params.type);
  is<bigint>(definition.type === 'edwards' ? definition.d : definition.a + definition.b);
  is<Bytes>(curve.sign('m', curve.keygen().secretKey, { format: 'der' }));
  // @ts-expect-error A lab curve is not constant time.
  is<Curve>(curve);
  const method: lab.Method = curve.method;
  is<[lab.FieldKernel, boolean, number?]>([method.field, method.randomize, method.window]);
  const [pair]: lab.MethodPair[] = lab.listMethods(any);
  is<[lab.Coordinates, lab.Multiplier]>([pair.coordinates, pair.multiplier]);

  const factory: lab.PointFactory = curve.Point;
  const p: lab.Point = factory.BASE.add(factory.ZERO).subtract(
    factory.fromAffine({ x: 1n, y: 2n }),
  );
  is<lab.Point[]>([p.double(), p.triple(), p.negate(), p.multiply(5n), p.precompute(64)]);
  is<lab.Point[]>([p.convert(p.coordinates), factory.sum([p], [1n]), ...factory.normalize([p])]);
  is<boolean[]>([
    p.equals(factory.fromBytes(p.toBytes({ compressed: true }))),
    p.isZero(),
    p.isOnCurve(),
  ]);
  const affine: lab.AffinePoint | null = p.toAffine();
  is<(bigint | undefined)[]>([affine?.x, affine?.y, p.raw.X]);
  const digits: lab.Digits = factory.digits(5n);
  is<[number | 'tau', readonly number[], number?]>([digits.radix, digits.digits, digits.triplings]);
  const trace: lab.Trace = p.trace(5n);
  const step: lab.Step = trace.steps[0];
  is<[string, number, 'accumulator' | 'running']>([step.operation, step.position, step.target]);
  is<[lab.Point, lab.Point, lab.RawCoordinates]>([trace.result, step.point, step.raw]);
  const counts: lab.OperationCounts = lab.countOperations(curve, () => p.double());
  is<lab.Counts[]>([counts, counts.precomputation, counts.validation, step.counts]);
  is<number[]>([counts.mul, counts.sqr, counts.inv, counts.lookupTables]);
  is<number[]>([counts.double, counts.add, counts.triple, counts.frobenius]);

  const paper: lab.Paper = lab.papers[0];
  is<[lab.PaperId, string, string, string]>([paper.id, paper.authors, paper.title, paper.claim]);
  is<Partial<lab.Counts>>(paper.prices);
  const running: lab.RunOptions = { milliseconds: 1, signal: AbortSignal.abort() };
  for await (const row of lab.runPaper('king', running)) {
    is<lab.PaperRow>(row);
    is<[lab.PaperId, string, string, number | null]>([
      row.paper,
      row.experiment,
      row.curve,
      row.claimed,
    ]);
    is<number[]>([row.timeRatio, row.countRatio, row.done, row.total]);
    const [one]: lab.Measurement[] = [row.candidate, row.baseline];
    is<[string, lab.Counts, ...number[]]>([
      one.label,
      one.counts,
      one.microseconds,
      one.cost,
      one.deviation,
    ]);
  }
  return lab.ready();
}
