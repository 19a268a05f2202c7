// The page's curves as the lab knows them.
import {
  type CurveDefinition,
  curve1174,
  defineCurve,
  e222,
  edwards448,
  type LabCurve,
  ready,
  withMethod,
} from 'curvecraft/lab';
import { isRaced, type LabId, type SmallCurve } from '../catalogue.js';

const EDWARDS = { curve1174, e222, edwards448 };

const SMALL: Record<SmallCurve, CurveDefinition> = {
  f17: { type: 'prime', p: 17n, a: 2n, b: 2n, gx: 5n, gy: 1n, n: 19n, h: 1n },
  f97: { type: 'prime', p: 97n, a: 94n, b: 6n, gx: 1n, gy: 2n, n: 107n, h: 1n },
  gf128: { type: 'binary', poly: 0x83n, a: 1n, b: 1n, gx: 47n, gy: 40n, n: 71n, h: 2n },
  ed103: { type: 'edwards', p: 103n, d: 3n, gx: 73n, gy: 62n, n: 23n, h: 4n },
};

const isSmall = (id: LabId): id is SmallCurve => id in SMALL;

/** A curve on the lab's default method. A scheme has only the calls that `offers` names. */
export async function openLab(id: LabId): Promise<LabCurve> {
  await ready();
  if (isRaced(id)) return withMethod(id as string);
  return isSmall(id) ? defineCurve(SMALL[id]) : EDWARDS[id];
}
