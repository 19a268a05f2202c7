// A machine whose time passes only as its tasks say, so that no test depends on the real one.

/** Seeded numbers in (0, 1): Park and Miller's generator. */
export function uniform(seed) {
  let state = (seed * 2654435761) % 2147483647 || 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/**
 * `step` is its clock's, in milliseconds. Each call varies by the share `noise`. The speed wanders
 * between 1 and `drift`, and `stalls` times a second another program takes up to 20 ms.
 */
export function machine(seed, { step = 0.1, noise = 0.1, drift = 2, stalls = 20 } = {}) {
  const random = uniform(seed);
  let [now, slowness] = [0, 1];
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  return {
    clock() {
      now += step / 64;
      return step * Math.floor(now / step);
    },
    pass(milliseconds) {
      now += milliseconds;
    },
    /** A task whose call takes about so many milliseconds. */
    task: (name, milliseconds) => ({
      name,
      operations: 1,
      run() {
        if (random() < milliseconds / 200) slowness = 1 + (drift - 1) * random();
        now += milliseconds * slowness * Math.exp(noise * normal());
        if (random() < (stalls * milliseconds) / 1000) now += 20 * random();
      },
    }),
  };
}
