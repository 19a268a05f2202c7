// npm's `prepublishOnly`: refuses to publish a package that lacks parts or the SIMD kernels.
import { chosenParts, PARTS } from './build/parts.js';
import { findEmscripten } from './build/tools.js';
import { main } from './support/process.js';

await main(async () => {
  if (chosenParts().length < PARTS.length) {
    throw new Error('refusing to publish: CURVECRAFT_CURVES leaves parts out');
  }
  if (!(await findEmscripten(true))) {
    throw new Error('refusing to publish without Emscripten: see docs/building.md');
  }
});
