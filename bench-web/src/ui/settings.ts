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
  /**
   * Disables all but these, with the reason. If it must, it moves to one of them, and moves back when
   * it can. It says so unless it has only left its default.
   */
  restrict(allowed: readonly T[], reason: string | ((value: T) => string)): void;
}

/** Values under headings. The heading `''` is not shown. */
type Groups<T extends string> = Record<string, Partial<Labels<T>>>;

interface Description<T> {
  key: string;
  label: string;
  initial: NoInfer<T>;
  note?: Child;
}

/** Tells the page that the visitor has changed a setting inside `element`. */
export const announce = (element: Element) =>
  element.dispatchEvent(new Event('setting', { bubbles: true }));

const entriesOf = <T extends string>(labels: Partial<Labels<T>>) =>
  Object.entries(labels) as [T, string][];

const unknown = (...texts: string[]) =>
  `The link asks for ${texts.map(quote).join(' and ')}, which ${texts.length > 1 ? 'are not choices' : 'is not a choice'} here.`;

/** The value that a link names, by itself or by its label, in any letter case. */
export function named<T extends string>(groups: Groups<T>, text: string): T | undefined {
  const isText = (name: string) => name.toLowerCase() === text.trim().toLowerCase();
  const entries = Object.values(groups).flatMap(entriesOf);
  return entries.find((names) => names.some(isText))?.[0];
}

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
  const labels = new Map<string, string>(Object.values(groups).flatMap(entriesOf));
  for (const [label, group] of Object.entries(groups)) {
    const options = entriesOf(group).map(([value, text]) => el('option', { value }, text));
    control.append(...(label ? [el('optgroup', { label }, ...options)] : options));
  }
  control.value = initial;
  /** What the visitor or the link chose last, whether it applies or not. */
  let wanted = initial as T;
  control.addEventListener('change', () => {
    wanted = control.value as T;
  });

  const made = labelled(description, control);
  return {
    ...made,
    key,
    get value() {
      return control.value as T;
    },
    save: () => (wanted === initial ? null : wanted),
    load(text) {
      const found = text === null ? initial : named(groups, text);
      wanted = found ?? initial;
      control.value = wanted;
      made.report(found === undefined ? unknown(text ?? '') : '');
    },
    restrict(allowed, reason) {
      const why = (value: T) => (typeof reason === 'string' ? reason : reason(value));
      for (const option of Array.from(control.options)) {
        option.disabled = !allowed.includes(option.value as T);
        option.text = `${labels.get(option.value)}${option.disabled ? ` (${why(option.value as T)})` : ''}`;
      }
      const value = [wanted, initial].find((each) => allowed.includes(each)) ?? allowed[0];
      control.value = value;
      made.remark(
        value === wanted || wanted === initial
          ? ''
          : `You chose ${labels.get(wanted)}, which does not apply here (${why(wanted)}).`,
      );
    },
  };
}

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
  const { control, checked, check } = chips('radio', { '': labels });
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
      const found = text === null ? initial : named({ '': labels }, text);
      check([found ?? initial]);
      made.report(found === undefined ? unknown(text ?? '') : '');
    },
  };
}

/** Chips, any number of which are on. */
export function several<T extends string>(
  description: Description<readonly T[]>,
  groups: Groups<T>,
): Control<T[]> {
  const { key, initial } = description;
  const { control, checked, check } = chips('checkbox', groups);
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
      const asked = text?.split(',').filter((each) => each.trim() !== '') ?? initial;
      const good = asked.flatMap((each) => named(groups, each) ?? []);
      const bad = asked.filter((each) => named(groups, each) === undefined);
      check(bad.length > 0 && good.length === 0 ? initial : good);
      made.report(bad.length > 0 ? unknown(...bad) : '');
    },
  };
}

/**
 * A box whose text `parse` reads, and refuses with `undefined`. While it holds anything but what is
 * `expected`, the last good value stands.
 */
export function typed<T>(
  description: Description<T>,
  expected: string,
  parse: (text: string) => { value: T } | undefined,
): Control<T> {
  const { key, label, initial, note } = description;
  const control = el('input', { type: 'text', autocomplete: 'off' });
  const made = field(label, control, note);
  const spell = (of: T) => String(of ?? '');
  let value: T = initial;

  function accept(text: string) {
    const good = parse(text);
    if (good) value = good.value;
    made.report(good ? '' : `Expected ${expected}, got ${quote(text)}.`);
    return good;
  }

  control.addEventListener('input', () => accept(control.value.trim()) && announce(control));
  return {
    ...made,
    key,
    get value() {
      return value;
    },
    save: () => (spell(value) === spell(initial) ? null : spell(value)),
    load(text) {
      value = initial;
      accept(text ?? spell(initial));
      control.value = spell(value);
    },
  };
}

/** A whole number from `min` to `max`. */
export function integer(description: Description<number>, max: number, min = 1): Control<number> {
  const made = typed<number>(description, `a whole number from ${min} to ${max}`, (text) => {
    const value = /^[-−]?\d+$/.test(text) ? Number(text.replace('−', '-')) : Number.NaN;
    return value >= min && value <= max ? { value } : undefined;
  });
  // A phone's pad of digits has no minus.
  if (min >= 0) made.element.querySelector('input')?.setAttribute('inputmode', 'numeric');
  return made;
}
