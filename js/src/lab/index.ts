export { CurvecraftError, type ErrorCode } from '../errors.js';
export {
  type AnyCurve,
  countOperations,
  defineCurve,
  type LabCurve,
  listMethods,
  withMethod,
} from './curve.js';
export { curve1174, e222, edwards448 } from './edwards.js';
export { ready } from './link.js';
export { papers, runPaper } from './papers/run.js';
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
  Step,
  Trace,
} from './types.js';
