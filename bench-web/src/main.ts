// Shows the view that the URL names, and keeps the URL in step with that view's settings.
import { classroomView } from './classroom/view.js';
import { coordinatesView } from './coordinates/view.js';
import { papersView } from './papers/view.js';
import { playgroundView } from './playground/view.js';
import { raceView } from './race/view.js';
import { el } from './ui/dom.js';
import { quote } from './ui/format.js';
import type { View } from './ui/view.js';

const views = [raceView(), coordinatesView(), papersView(), playgroundView(), classroomView()];
const links = new Map(views.map((view) => [view, el('a', { href: `#${view.id}` }, view.name)]));
const notice = el('p', { class: 'problem', role: 'alert' });

/** The fragment, which no server sees: the view, then each setting that is not at its default. */
function addressOf({ id, settings }: View): string {
  const pairs = settings.flatMap((setting) => {
    const text = setting.save();
    return text === null ? [] : `${setting.key}=${text}`;
  });
  return pairs.length > 0 ? `#${id}?${pairs.join('&')}` : `#${id}`;
}

function route() {
  const [, id, query] = location.hash.match(/^#([^?]*)\??(.*)/s) ?? ['', '', ''];
  const named = views.find((each) => each.id === id.toLowerCase());
  const view = named ?? views[0];
  const params = new Map(
    Array.from(new URLSearchParams(query), ([key, text]) => [
      key.trim().toLowerCase(),
      text.trim(),
    ]),
  );
  const stray = [...params.keys()].find((key) => !view.settings.some((each) => each.key === key));
  notice.textContent =
    id !== '' && !named
      ? `The link names no view of this page: ${quote(id)}.`
      : stray === undefined
        ? ''
        : `The link has a setting that this view lacks: ${quote(stray)}.`;

  for (const [each, link] of links) {
    each.element.hidden = each !== view;
    link.ariaCurrent = each === view ? 'page' : null;
  }
  document.title = `${view.name} · curvecraft`;
  for (const setting of view.settings) setting.load(params.get(setting.key) ?? null);
  links.get(view)?.setAttribute('href', addressOf(view));
  view.refresh();
}

for (const [view, link] of links) {
  view.element.addEventListener('setting', () => {
    // The link that it spoke of is gone.
    notice.textContent = '';
    link.href = addressOf(view);
    if (!view.element.hidden) history.replaceState(null, '', link.href);
    view.refresh();
  });
}
document.querySelector('nav')?.append(...links.values());
document.querySelector('main')?.append(notice, ...views.map((view) => view.element));
addEventListener('hashchange', route);
route();
