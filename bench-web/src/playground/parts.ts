// The pieces of the playground's form.
import { JobError, messageOf } from '../protocol.js';
import { el, fill } from '../ui/dom.js';
import { type Field, field, hint } from '../ui/field.js';
import { fieldCost } from '../ui/format.js';
import type { Outcome } from '../worker/playground.js';

/** A field of text. */
export interface Box extends Field {
  control: HTMLTextAreaElement;
  /** Replaces its text, and takes back any message. */
  set(text: string): void;
}

/** A box that the browser neither remembers nor sends to a spelling service. */
export function box(label: string, rows: number, placeholder?: string): Box {
  const control = el('textarea', {
    rows,
    placeholder,
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
    translate: 'no',
  });
  const made = field(label, control);
  control.addEventListener('input', () => made.report(''));
  return {
    ...made,
    control,
    set(text) {
      control.value = text;
      made.report('');
    },
  };
}

const sentence = (text: string) => `${text[0].toUpperCase()}${text.slice(1)}.`;

/** The place where an action's outcome appears. */
export class Outlet {
  readonly element = el('div', { class: 'outlet', role: 'status' });
  #turn = 0;

  /** Empties it, and drops the outcome of any action under way. */
  clear() {
    this.#turn++;
    fill(this.element);
  }

  /**
   * Waits for an action, and then shows what `use` makes of it, with its cost. A failure goes beside
   * the box at fault, by the names that the worker gives its inputs.
   */
  async show<T>(
    action: Promise<Outcome<T>>,
    boxes: Record<string, Box>,
    use: (output: T) => Node | undefined,
  ) {
    this.clear();
    const turn = this.#turn;
    try {
      const { output, counts } = await action;
      if (turn !== this.#turn) return;
      for (const each of Object.values(boxes)) each.report('');
      fill(this.element, use(output), counts && hint(`Cost: ${fieldCost(counts)}`));
    } catch (error) {
      if (turn !== this.#turn) return;
      const problem = sentence(messageOf(error));
      const atFault = error instanceof JobError && boxes[error.input ?? ''];
      if (atFault) atFault.report(problem);
      else fill(this.element, el('p', { class: 'problem' }, problem));
    }
  }
}

/** A finding, marked as good or bad by a sign as well as by colour. */
export const finding = (good: boolean, text: string) =>
  el('p', { class: good ? 'good' : 'bad' }, `${good ? '✓' : '✗'} ${text}`);
