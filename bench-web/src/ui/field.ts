// A control with its label and a place for a message beside it.
import { type Child, el, uniqueId, write } from './dom.js';

/** A labelled control. */
export interface Field {
  element: HTMLElement;
  /**
   * Shows what is wrong with the control's content, or with `''` that nothing is. What it
   * returns takes the message back, unless a later one has taken its place.
   */
  report(problem: string): () => void;
  /** Shows a remark on it that is no fault, or with `''` none. */
  remark(text: string): void;
}

/** Labels a control, or a group of controls that is a `div`. */
export function field(label: string, control: HTMLElement, ...notes: Child[]): Field {
  const message = el('p', { class: 'problem', role: 'alert', id: uniqueId() });
  const remark = el('p', { class: 'hint remark', role: 'status' });
  const isGroup = control instanceof HTMLDivElement;
  control.id = uniqueId();
  const element = isGroup
    ? el(
        'fieldset',
        { class: 'field' },
        el('legend', {}, label),
        message,
        control,
        remark,
        ...notes,
      )
    : el(
        'div',
        { class: 'field' },
        el('label', { for: control.id }, label),
        control,
        message,
        remark,
        ...notes,
      );
  const described = isGroup ? element : control;
  described.setAttribute('aria-describedby', message.id);
  let reports = 0;

  function report(problem: string): () => void {
    const mine = ++reports;
    message.textContent = problem;
    described.ariaInvalid = problem ? 'true' : null;
    if (problem) {
      element.closest('details')?.setAttribute('open', '');
      const { top, bottom } = message.getBoundingClientRect();
      if (top < 0 || bottom > innerHeight) message.scrollIntoView({ block: 'center' });
    }
    return () => void (mine === reports && report(''));
  }

  return { element, report, remark: (text) => write(remark, text) };
}

/** A line of small print. */
export const hint = (...children: Child[]) => el('p', { class: 'hint' }, ...children);
