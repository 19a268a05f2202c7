// Says that the lab is on its way, or why it did not come.
import { messageOf } from '../protocol.js';
import { button, el, fill } from './dom.js';
import { hint } from './field.js';

/** A download that ends sooner is not worth a word. */
const PATIENCE_MILLISECONDS = 500;

/** A `refresh` that runs `work`, which needs the lab, and the place where it reports. */
export function withLab(work: () => Promise<unknown>) {
  const element = el('div', { class: 'steady', role: 'status' });

  async function refresh() {
    const timer = setTimeout(() => fill(element, hint('Loading the lab…')), PATIENCE_MILLISECONDS);
    try {
      await work();
      fill(element);
    } catch (error) {
      const problem = el('p', { class: 'problem' }, `The lab did not load: ${messageOf(error)}.`);
      fill(element, problem, button('Try again', refresh, 'small'));
    } finally {
      clearTimeout(timer);
    }
  }

  return { element, refresh };
}
