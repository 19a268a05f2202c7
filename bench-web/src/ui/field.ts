// A control with its label and a place for a message beside it.
import { type Child, el, uniqueId } from './dom.js';

/** A labelled control. */
export interface Field {
  element: HTMLElement;
  /** Shows what is wrong with the control's content, or with `''` that nothing is. */
  report(problem: string): void;
}

/** Labels a control, or a group of controls that is a `div`. */
export function field(label: string, control: HTMLElement, ...notes: Child[]): Field {
  const message = el('p', { class: 'problem', role: 'alert', id: uniqueId() });
  const isGroup = control instanceof HTMLDivElement;
  control.id = uniqueId();
  const element = isGroup
    ? el('fieldset', { class: 'field' }, el('legend', {}, label), message, control, ...notes)
    : el(
        'div',
        { class: 'field' },
        el('label', { for: control.id }, label),
        control,
        message,
        ...notes,
      );
  const described = isGroup ? element : control;
  described.setAttribute('aria-describedby', message.id);
  return {
    element,
    report(problem) {
      message.textContent = problem;
      described.ariaInvalid = problem ? 'true' : null;
      if (!problem) return;
      element.closest('details')?.setAttribute('open', '');
      const { top, bottom } = message.getBoundingClientRect();
      if (top < 0 || bottom > innerHeight) message.scrollIntoView({ block: 'center' });
    },
  };
}

/** A line of small print. */
export const hint = (...children: Child[]) => el('p', { class: 'hint' }, ...children);
