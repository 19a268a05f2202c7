// Curves x² + y² = 1 + dx²y². A public key is 4 ‖ x ‖ y, the shared secret is y, and none signs.
import { type LabCurve, withMethod } from './curve.js';

/** Curve1174, from Bernstein, Hamburg, Krasnova and Lange's "Elligator": p = 2²⁵¹ − 9. */
export const curve1174: LabCurve = /* @__PURE__ */ withMethod('curve1174');

/** E-222, from Aranha, Barreto, Pereira and Ricardini: p = 2²²² − 117. */
export const e222: LabCurve = /* @__PURE__ */ withMethod('e222');

/** The Edwards curve of RFC 7748, p = 2⁴⁴⁸ − 2²²⁴ − 1, though not with that RFC's encodings. */
export const edwards448: LabCurve = /* @__PURE__ */ withMethod('edwards448');
