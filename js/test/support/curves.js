// The curves under test: all of them, or those that CURVECRAFT_CURVES names.
import { ed448, ed25519, getCurve, ristretto255, schnorr, x448, x25519 } from 'curvecraft';
import { describe, inject } from 'vitest';
import { FACTS } from './facts.js';

const chosen = inject('curves');

/** The exports that are no curves of `listCurves()`. */
export const APART = { ed25519, x25519, ed448, x448, schnorr, ristretto255 };

/** The curve or scheme with this export name. */
export const exported = (name) => APART[name] ?? getCurve(name);

/** Whether the build holds this curve. */
export const isBuilt = (name) => chosen.length === 0 || chosen.includes(name);

/** The facts of each built curve, with the package's object as `curve`. */
export const CURVES = FACTS.filter(({ name }) => isBuilt(name)).map((facts) => ({
  ...facts,
  curve: getCurve(facts.name),
}));

/** A suite for each built curve that `wanted` keeps: a predicate, or a list of names. */
export function describeCurves(wanted, suite) {
  const keep = Array.isArray(wanted) ? ({ name }) => wanted.includes(name) : wanted;
  for (const { name } of FACTS.filter(keep)) {
    const subject = CURVES.find((built) => built.name === name);
    if (subject) describe(name, () => suite(subject));
    else describe.skip(`${name} is not built`, () => {});
  }
}

/** A suite for each built curve, or for those of the project's sample if it has one. */
export const describeEveryCurve = (suite) =>
  describeCurves(inject('sample') ?? (() => true), suite);
