// The playground: keys and signatures on any curve, and a multiplication on a small one.
import { el } from '../ui/dom.js';
import type { Setting } from '../ui/settings.js';
import { heading, type View } from '../ui/view.js';
import { keysPanel } from './keys.js';
import { stepperPanel } from './stepper.js';

/** The fourth view. */
export function playgroundView(): View {
  const panels = [keysPanel(), stepperPanel()];
  const element = el(
    'section',
    { hidden: true },
    heading(
      'Try it by hand',
      'Sign, verify and agree on a secret on any curve. Then watch a multiplication on one small enough to draw.',
    ),
    el('div', { class: 'stack' }, ...panels.map((panel) => panel.element)),
  );
  return {
    id: 'playground',
    name: 'Playground',
    element,
    settings: panels.flatMap<Setting>((panel) => panel.settings),
    refresh() {
      for (const panel of panels) panel.refresh();
    },
  };
}
