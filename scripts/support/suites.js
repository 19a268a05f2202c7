import { say } from './process.js';

/** Whether a test that is skipped counts as a failure, unless the CPU is the reason. */
export const isCi = () => Boolean(process.env.CI);

/** Suites of tests, of which one that fails does not stop the next. */
export class Suites {
  /** @type {string[]} */
  #summary = [];
  #failed = false;

  /**
   * Runs one. If it gives a line of text, the summary shows it.
   * @param {string} name
   * @param {() => Promise<unknown>} body
   */
  async run(name, body) {
    say(name);
    const start = performance.now();
    const outcome = await body().then(
      (text) => `ok      ${name}${text ? `: ${text}` : ''}`,
      (error) => {
        say(error.message);
        this.#failed = true;
        return `FAILED  ${name}`;
      },
    );
    this.#summary.push(`${outcome} (${Math.round((performance.now() - start) / 1000)} s)`);
  }

  /**
   * Whether a suite's tools are all there. If not it is skipped aloud, which in CI is a failure.
   * @param {string} name
   * @param {Record<string, string | undefined>} tools Their paths, by name.
   */
  hasTools(name, tools) {
    const missing = Object.keys(tools).filter((tool) => !tools[tool]);
    if (missing.length === 0) return true;
    this.#failed ||= isCi();
    const outcome = isCi() ? 'FAILED ' : 'skipped';
    this.#summary.push(`${outcome} ${name}: needs ${missing.join(' and ')}`);
    return false;
  }

  /**
   * Records what this CPU cannot run, whatever is installed. That alone is no failure in CI.
   * @param {string} what
   */
  skipForCpu(what) {
    this.#summary.push(`skipped ${what}: this CPU cannot run it`);
  }

  /** Prints the summary, and throws if a suite failed. */
  conclude() {
    console.log(`\n${this.#summary.join('\n')}`);
    if (this.#failed) throw new Error('a suite failed');
  }
}
