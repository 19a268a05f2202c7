/** @typedef {{ rounds: number, milliseconds: number }} Effort */

/**
 * Times tasks in turn, round after round, so that a change in the machine's speed falls on all
 * alike. A first round warms them up and does not count.
 * @param {import('./tasks.js').Task[]} tasks
 * @param {Effort} effort
 * @returns {Promise<Omit<import('./report.js').Rate, 'library'>[]>}
 */
export async function race(tasks, { rounds, milliseconds }) {
  const table = Array.from({ length: rounds + 1 }, () => tasks.map(() => 0));
  for (const round of table) {
    for (const [column, task] of tasks.entries()) round[column] = await rate(task, milliseconds);
  }
  return tasks.map((_, column) => {
    const rates = table.slice(1).map((round) => round[column]);
    return { best: Math.max(...rates), median: median(rates), worst: Math.min(...rates) };
  });
}

/** @type {(values: number[]) => number} */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Operations a second.
 * @param {import('./tasks.js').Task} task
 * @param {number} milliseconds
 */
async function rate({ run, operations }, milliseconds) {
  const start = performance.now();
  let runs = 0;
  let elapsed = 0;
  while (elapsed < milliseconds) {
    const result = run(runs++);
    if (result instanceof Promise) await result;
    elapsed = performance.now() - start;
  }
  return (runs * operations * 1000) / elapsed;
}
