// What the heat map is made of.
import type { Ranking, SpeedUp } from 'curvecraft/bench';
import type {
  Family,
  FieldKernel,
  MethodOptions,
  MethodPair,
  OperationCounts,
} from 'curvecraft/lab';
import type { LabId } from '../catalogue.js';

/** The operations that the map can show. */
export const OPERATIONS = { keygen: 'Keygen', ecdh: 'ECDH', sign: 'Sign', verify: 'Verify' };

/** What to measure in every cell. */
export interface GridOrder {
  curve: LabId;
  operation: keyof typeof OPERATIONS;
  /** Absent for each multiplier's own default. */
  window: number | undefined;
  field: FieldKernel;
  storeFor: 'generator' | 'all';
}

/** A measured pair of coordinate system and multiplier. */
export interface Cell extends MethodPair {
  microseconds: number;
  rounds: number;
  overTuned?: SpeedUp;
  /** The window that ran, if the multiplier has one. */
  window: number | undefined;
  /** The mean of one operation. */
  counts: OperationCounts;
}

/** What has been measured of a map. */
export interface Measured {
  /** By their keys. */
  cells: Map<string, Cell>;
  /** The keys of the fastest. */
  fastest: Ranking<string>;
  /** The microseconds of the constant-time path. */
  tuned?: number | undefined;
}

/** The map of one order, as far as it is known. */
export interface Grid extends Measured {
  order: GridOrder;
  family: Family;
  /** The pairs that the lab allows. */
  allowed: Set<string>;
  /** Those that also apply to the order. */
  valid: Set<string>;
  columns: MethodPair['coordinates'][];
  rows: MethodPair['multiplier'][];
}

/** A pair's key in a map, and its text in the URL. */
export const cellKey = ({ coordinates, multiplier }: MethodPair) => `${coordinates}:${multiplier}`;

/** Every place of a map, row by row. */
export const placesOf = ({ rows, columns }: Grid): MethodPair[] =>
  rows.flatMap((multiplier) => columns.map((coordinates) => ({ coordinates, multiplier })));

const WINDOWED = ['wnaf', 'booth', 'booth-table', 'split-wnaf', 'tnaf', 'glv', 'comb'];

/** Each multiplier with a stored table, and what a point without one takes in its place. */
const STORING: Partial<Record<MethodPair['multiplier'], string>> = {
  'stored-binary': 'double-and-add',
  'stored-ternary': 'balanced ternary',
  'booth-table': 'Booth with a window of 5',
  'split-wnaf': 'wNAF',
  comb: 'wNAF',
};

/** What multiplies the public key, if that is not the multiplier that the cell names. */
export function standIn({ operation, storeFor }: GridOrder, { multiplier }: MethodPair) {
  const multipliesKey = operation === 'ecdh' || operation === 'verify';
  return multipliesKey && storeFor === 'generator' ? STORING[multiplier] : undefined;
}

/** Whether a cell's multiplier would run at all. ECDH multiplies the public key alone. */
export const applies = (order: GridOrder, pair: MethodPair) =>
  order.operation !== 'ecdh' || !standIn(order, pair);

/** The options of `withMethod` for a cell: those of the order that apply, and are no default. */
export function methodOf(order: GridOrder, pair: MethodPair): MethodOptions {
  const { window, field, storeFor } = order;
  const { coordinates, multiplier } = pair;
  return {
    coordinates,
    multiplier,
    ...(window !== undefined && WINDOWED.includes(multiplier) && { window }),
    ...(field !== 'tuned' && { field }),
    ...(storeFor !== 'all' && multiplier in STORING && { storeFor }),
  };
}

/** Whether the field kernel is one of King's, which build lookup tables. */
export const hasTables = ({ field }: Pick<GridOrder, 'field'>) =>
  field === 'lookup-table' || field === 'pipelined';
