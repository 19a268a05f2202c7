// Each tuned curve is a download of its own.
import type { Curve, CurveName } from 'curvecraft';

const LOADERS: Record<CurveName, () => Promise<Curve>> = {
  secp160r1: async () => (await import('curvecraft/secp160r1')).secp160r1,
  p192: async () => (await import('curvecraft/p192')).p192,
  p224: async () => (await import('curvecraft/p224')).p224,
  p256: async () => (await import('curvecraft/p256')).p256,
  p384: async () => (await import('curvecraft/p384')).p384,
  p521: async () => (await import('curvecraft/p521')).p521,
  secp256k1: async () => (await import('curvecraft/secp256k1')).secp256k1,
  sm2: async () => (await import('curvecraft/sm2')).sm2,
  brainpoolP256r1: async () => (await import('curvecraft/brainpoolP256r1')).brainpoolP256r1,
  brainpoolP384r1: async () => (await import('curvecraft/brainpoolP384r1')).brainpoolP384r1,
  brainpoolP512r1: async () => (await import('curvecraft/brainpoolP512r1')).brainpoolP512r1,
  k163: async () => (await import('curvecraft/k163')).k163,
  b163: async () => (await import('curvecraft/b163')).b163,
  k233: async () => (await import('curvecraft/k233')).k233,
  b233: async () => (await import('curvecraft/b233')).b233,
  sect239k1: async () => (await import('curvecraft/sect239k1')).sect239k1,
  k283: async () => (await import('curvecraft/k283')).k283,
  b283: async () => (await import('curvecraft/b283')).b283,
  k409: async () => (await import('curvecraft/k409')).k409,
  b409: async () => (await import('curvecraft/b409')).b409,
  k571: async () => (await import('curvecraft/k571')).k571,
  b571: async () => (await import('curvecraft/b571')).b571,
  wtls5: async () => (await import('curvecraft/wtls5')).wtls5,
};

/** Downloads and compiles a curve, and builds its tables. */
export async function openTuned(name: CurveName): Promise<Curve> {
  const curve = await LOADERS[name]();
  await curve.ready();
  return curve;
}
