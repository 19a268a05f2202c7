// The field that loads a report of `npm run bench:peers`.
import { RACED } from '../catalogue.js';
import { messageOf } from '../protocol.js';
import { button, el, fill } from '../ui/dom.js';
import { field, hint } from '../ui/field.js';
import { type Report, readReport } from './report.js';

/** A file field. A bad file gets a message, and leaves the last good report in place. */
export function reportLoader(onChange: (report?: Report) => void): HTMLElement {
  const input = el('input', { type: 'file', accept: '.json,application/json' });
  const loaded = el('div', { class: 'loaded', role: 'status' });
  const command = el('code', {}, 'npm run bench:peers -- --json bench.json');
  const about = hint('Load the file that this writes:', command);
  const { element, report: complain } = field('Add the Node addon', input, about, loaded);

  function show(report?: Report) {
    complain('');
    fill(loaded);
    if (report) {
      const curves = [...report.curves].map((curve) => RACED[curve]);
      const remove = () => {
        show();
        input.value = '';
        input.focus();
      };
      loaded.append(
        hint(`Measured on ${report.machine}: ${curves.join(', ')}.`),
        button('Remove', remove, 'small'),
      );
    }
    onChange(report);
  }

  input.addEventListener('change', async () => {
    const file = input.files?.[0];
    try {
      if (file) show(await readReport(file));
    } catch (error) {
      complain(messageOf(error));
      // So that the same file, once mended, counts as a change.
      input.value = '';
    }
  });
  return element;
}
