export { CurvecraftError, type ErrorCode } from '../errors.js';
export { type MethodResult, type MethodStandings, methodTrial } from './compare.js';
export {
  type AnyCurve,
  countOperations,
  defineCurve,
  type LabCurve,
  type LabEd448,
  type LabEd25519,
  type LabX448,
  type LabX25519,
  listMethods,
  withMethod,
} from './curve.js';
export { curve1174, e222, edwards448 } from './edwards.js';
export { papers, paperTrials, runPaper } from './papers/run.js';
export type {
  Measurement,
  Outcome,
  Paper,
  PaperId,
  PaperRow,
  RunOptions,
  Verdict,
} from './papers/types.js';
export { judge } from './papers/verdicts.js';
export type { LabSignOptions } from './schemes.js';
export { ready } from './service.js';
export type {
  AffinePoint,
  Coordinates,
  Counts,
  CurveDefinition,
  Digits,
  Family,
  FieldKernel,
  Method,
  MethodOptions,
  MethodPair,
  Multiplier,
  OperationCounts,
  Point,
  PointFactory,
  RawCoordinates,
  SmallCurveDefinition,
  Step,
  Trace,
} from './types.js';
