// The pieces of the playground's form.
import { RACED, type Raced } from '../catalogue.js';
import { JobError, messageOf } from '../protocol.js';
import { button, el, fill } from '../ui/dom.js';
import { type Field, field } from '../ui/field.js';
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

/** A clause as a sentence. */
export const sentence = (text: string) =>
  `${text[0].toUpperCase()}${text.slice(1).replace(/\.$/, '')}.`;

/** A request to go to another curve, and keep what a box holds. */
export type Switch = CustomEvent<{ curve: Raced; keep: Box }>;

function switchTo(curve: Raced, keep: Box) {
  const event: Switch = new CustomEvent('switch', { bubbles: true, detail: { curve, keep } });
  return button(`Switch to ${RACED[curve]}`, () => keep.element.dispatchEvent(event), 'small');
}

/** The place where an action's outcome appears. */
export class Outlet {
  readonly element = el('div', { class: 'outlet', role: 'status' });
  #turn = 0;
  /** Takes back the last message that it put beside a box. */
  #retract: (() => void) | undefined;

  /** Empties it, and drops the outcome of any action under way. */
  clear() {
    this.#turn++;
    this.#retract?.();
    this.#retract = undefined;
    fill(this.element);
  }

  /** Takes away the cost on show, and leaves an action under way alone. */
  forgetCost() {
    this.element.querySelector('.cost')?.remove();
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
      fill(
        this.element,
        use(output),
        counts && el('p', { class: 'hint cost' }, `Cost: ${fieldCost(counts)}`),
      );
    } catch (error) {
      if (turn !== this.#turn) return;
      const problem = sentence(messageOf(error));
      const atFault = error instanceof JobError && boxes[error.input ?? ''];
      if (atFault) this.#retract = atFault.report(problem);
      else fill(this.element, el('p', { class: 'problem' }, problem));
      if (atFault && error.curve) this.element.append(switchTo(error.curve as Raced, atFault));
    }
  }
}

/** A finding, marked as good or bad by a sign as well as by colour. */
export const finding = (good: boolean, text: string) =>
  el('p', { class: good ? 'good' : 'bad' }, `${good ? '✓' : '✗'} ${text}`);
