// What the views share.
import { type Child, el, entry } from './dom.js';
import type { Setting } from './settings.js';

/** One view of the page. */
export interface View {
  /** Its name in the URL. */
  id: string;
  name: string;
  element: HTMLElement;
  settings: Setting[];
  /** Brings it in line with its settings. */
  refresh(): void;
}

/** A view's title and introduction. */
export const heading = (title: string, lead: string) =>
  el('header', { class: 'intro' }, el('h1', {}, title), el('p', {}, lead));

/** The layout of a benchmark: settings beside the results, or folded away above them. */
export function benchLayout(parts: {
  heading: Node;
  bar: Node;
  settings: Child[];
  results: Child[];
}): HTMLElement {
  const wide = matchMedia('(min-width: 60rem)');
  const settings = el(
    'details',
    { class: 'settings', open: wide.matches },
    el('summary', {}, 'Settings'),
    el('div', {}, ...parts.settings),
  );
  wide.addEventListener('change', () => {
    settings.open ||= wide.matches;
  });
  const results = el('div', { class: 'results' }, ...parts.results);
  const bench = el('div', { class: 'bench' }, parts.bar, settings, results);
  return el('section', { hidden: true }, parts.heading, bench);
}

/** Small print on how to read a view: terms and what each means. */
export function notes(title: string, entries: Record<string, string>) {
  const items = Object.entries(entries).map(([term, text]) => entry(term, text));
  return el('section', { class: 'notes' }, el('h2', {}, title), el('dl', {}, ...items));
}
