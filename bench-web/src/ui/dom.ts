/** What an element may hold. A string is always text, never markup. */
export type Child = Node | string | false | undefined;

/** An element. An attribute of `true` is set empty, and one of `false` or `undefined` is left out. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number | boolean | undefined> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) element.setAttribute(name, '');
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/** Replaces what an element holds. */
export function fill(element: Element, ...children: Child[]) {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** Sets an element's text if that differs, since a live region speaks whenever it is written to. */
export function write(element: Element, text: string) {
  if (element.textContent !== text) element.textContent = text;
}

/** A button. */
export function button(
  label: string,
  onClick: (event: MouseEvent) => void,
  kind?: 'primary' | 'small',
) {
  const element = el('button', { type: 'button', class: kind }, label);
  element.addEventListener('click', onClick);
  return element;
}

/** Scrolls as little as brings an element into view. */
export const reveal = (element: Element | null) => element?.scrollIntoView({ block: 'nearest' });

let lastId = 0;

/** An id that no other element has. */
export const uniqueId = () => `e${++lastId}`;

/** A term and its value, for a `dl`. */
export const entry = (term: string, ...value: Child[]) =>
  el('div', {}, el('dt', {}, term), el('dd', {}, ...value));
