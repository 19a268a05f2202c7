// Controls whose values live in the URL.
import type { Labels } from '../catalogue.js';
import { type Child, el, uniqueId } from './dom.js';
import { type Field, field } from './field.js';
import { quote } from './format.js';

/** A value in the URL. */
export interface Setting {
  key: string;
  /** Takes its text from the URL, where `null` means the default. Bad text gets a message. */
  load(text: string | null): void;
  /** Its text for the URL, which needs no escaping, or `null` at the default. */
  save(): string | null;
}

/** A setting with a control. */
export interface Control<T> extends Setting, Field {
  readonly value: T;
}

/** One of several values, not all of which need suit the other settings. */
export interface Choice<T> extends Control<T> {
  /** Offers only these, and moves to the first of them if it must. */
  restrict(allowed: readonly T[]): void;
}

/** Values under headings. The heading `''` is not shown. */
type Groups<T extends string> = Record<string, Partial<Labels<T>>>;

interface Description<T> {
  key: string;
  label: string;
  initial: NoInfer<T>;
  note?: Child;
}

/** Tells the page that a setting inside `element` has changed. */
export const announce = (element: Element) =>
  element.dispatchEvent(new Event('setting', { bubbles: true }));

const entriesOf = <T extends string>(labels: Partial<Labels<T>>) =>
  Object.entries(labels) as [T, string][];

const unknown = (text: string) => `The link asks for ${quote(text)}, which is not a choice here.`;

function labelled(description: Description<unknown>, control: HTMLElement): Field {
  const made = field(description.label, control, description.note);
  control.addEventListener('change', () => {
    made.report('');
    announce(control);
  });
  return made;
}

/** A drop-down list. */
export function select<T extends string>(
  description: Description<T>,
  groups: Groups<T>,
): Choice<T> {
  const { key, initial } = description;
  const control = el('select');
  const all = Object.values(groups).flatMap((labels) => Object.keys(labels));
  let linked: string | null = null;

  function offer(allowed: readonly string[]) {
    const { value } = control;
    control.replaceChildren();
    for (const [label, labels] of Object.entries(groups)) {
      const options = entriesOf(labels)
        .filter(([each]) => allowed.includes(each))
        .map(([each, text]) => el('option', { value: each }, text));
      control.append(...(label ? [el('optgroup', { label }, ...options)] : options));
    }
    control.value = allowed.includes(value)
      ? value
      : allowed.includes(initial)
        ? initial
        : allowed[0];
  }

  const made = labelled(description, control);
  offer(all);
  return {
    ...made,
    key,
    get value() {
      return control.value as T;
    },
    save: () => (control.value === initial ? null : control.value),
    load(text) {
      linked = text !== null && all.includes(text) ? text : null;
      offer(all);
      control.value = linked ?? initial;
      made.report(text === linked ? '' : unknown(text ?? ''));
    },
    restrict(allowed) {
      const before = control.value;
      const asked = linked === before;
      linked = null;
      if (allowed.length !== control.length || allowed.some((each) => !has(control, each))) {
        offer(allowed);
      }
      if (control.value === before) return;
      if (asked) made.report(`The link asks for ${quote(before)}, which this curve lacks.`);
      announce(control);
    },
  };
}

const has = (control: HTMLSelectElement, value: string) =>
  Array.from(control.options).some((option) => option.value === value);

function chips<T extends string>(type: 'radio' | 'checkbox', groups: Groups<T>) {
  const name = uniqueId();
  const inputs: HTMLInputElement[] = [];
  const control = el('div', { class: type === 'radio' ? 'segments' : 'chips' });
  for (const [heading, labels] of Object.entries(groups)) {
    if (heading) control.append(el('p', { class: 'hint' }, heading));
    for (const [value, text] of entriesOf(labels)) {
      const input = el('input', { type, name, value });
      inputs.push(input);
      control.append(el('label', {}, input, el('span', {}, text)));
    }
  }
  return {
    control,
    checked: () => inputs.filter((input) => input.checked).map((input) => input.value as T),
    knows: (value: string) => inputs.some((input) => input.value === value),
    check(values: readonly string[]) {
      for (const input of inputs) input.checked = values.includes(input.value);
    },
  };
}

/** A row of buttons, one of which is on. */
export function segments<T extends string>(
  description: Description<T>,
  labels: Labels<T>,
): Control<T> {
  const { key, initial } = description;
  const { control, checked, knows, check } = chips('radio', { '': labels });
  const made = labelled(description, control);
  check([initial]);
  return {
    ...made,
    key,
    get value() {
      return checked()[0];
    },
    save: () => (checked()[0] === initial ? null : checked()[0]),
    load(text) {
      const good = text === null || knows(text);
      check([good ? (text ?? initial) : initial]);
      made.report(good ? '' : unknown(text));
    },
  };
}

/** Chips, any number of which are on. */
export function several<T extends string>(
  description: Description<readonly T[]>,
  groups: Groups<T>,
): Control<T[]> {
  const { key, initial } = description;
  const { control, checked, knows, check } = chips('checkbox', groups);
  const made = labelled(description, control);
  check(initial);
  return {
    ...made,
    key,
    get value() {
      return checked();
    },
    save: () => (checked().join() === initial.join() ? null : checked().join()),
    load(text) {
      const asked = text?.split(',').filter(Boolean) ?? initial;
      const bad = asked.find((each) => !knows(each));
      check(bad !== undefined && !asked.some(knows) ? initial : asked);
      made.report(bad === undefined ? '' : unknown(bad));
    },
  };
}

/** A whole number from 1 to `max`. While the box holds anything else, the last good value stands. */
export function integer(description: Description<number>, max: number): Control<number> {
  const { key, label, initial, note } = description;
  const control = el('input', { type: 'text', inputmode: 'numeric', autocomplete: 'off' });
  const made = field(label, control, note);
  let value = initial;

  function accept(text: string) {
    const good = /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max;
    if (good) value = Number(text);
    made.report(good ? '' : `Expected a whole number from 1 to ${max}, got ${quote(text)}.`);
    return good;
  }

  control.addEventListener('input', () => accept(control.value.trim()) && announce(control));
  return {
    ...made,
    key,
    get value() {
      return value;
    },
    save: () => (value === initial ? null : String(value)),
    load(text) {
      value = initial;
      accept(text ?? String(initial));
      control.value = String(value);
    },
  };
}
