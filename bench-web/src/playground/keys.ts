// Keys, signatures and shared secrets. None of them enters the URL.
import { COORDINATES, isRaced, LAB_GROUPS, offers, SCHEMES, SMALL } from '../catalogue.js';
import { helper } from '../engine.js';
import { button, el } from '../ui/dom.js';
import { field, hint } from '../ui/field.js';
import { withLab } from '../ui/loading.js';
import { announce, select } from '../ui/settings.js';
import type { Path } from '../worker/playground.js';
import { encryption } from './encryption.js';
import { finding, Outlet, type Switch } from './parts.js';
import { type Party, party } from './party.js';
import { signing } from './signing.js';

/** Trying a password is slow by design, so that waits until the typing has paused this long. */
const TYPING_MILLISECONDS = 300;

function agreement(alice: Party, bob: Party, path: () => Path) {
  const outlets = [new Outlet(), new Outlet()];
  const comparison = new Outlet();

  async function agree() {
    // One side is enough, for a party whose secret key is elsewhere.
    const sides = [
      [alice, bob],
      [bob, alice],
    ].filter(([own]) => own.secretKey.control.value.trim() !== '');
    if (sides.length === 0) sides.push([alice, bob]);
    clear();
    const secrets: string[] = [];
    const shown = sides.map(([{ name, secretKey }, { publicKey }], i) => {
      const order = {
        ...path(),
        secretKey: secretKey.control.value,
        publicKey: publicKey.control.value,
      };
      return outlets[i].show(helper.call('agree', order), { secretKey, publicKey }, (shared) => {
        secrets.push(shared);
        return el('div', {}, hint(`${name} gets`), el('output', { translate: 'no' }, shared));
      });
    });
    await Promise.all(shown);
    if (secrets.length < 2) return;
    const same = secrets[0] === secrets[1];
    const text = same
      ? 'Both have the same secret.'
      : 'The secrets differ: a key pair does not match.';
    comparison.element.append(finding(same, text));
  }

  function clear() {
    for (const outlet of [...outlets, comparison]) outlet.clear();
  }

  const element = el(
    'div',
    { class: 'pane' },
    el('h3', {}, 'Agree on a secret'),
    hint('Each multiplies the other’s public key by their own secret key.'),
    el('div', { class: 'actions' }, button('Agree', agree)),
    ...[...outlets, comparison].map((outlet) => outlet.element),
  );
  return { element, clear };
}

/** The first half of the playground. */
export function keysPanel() {
  const curve = select<Path['curve']>(
    { key: 'curve', label: 'Curve', initial: 'p256' },
    { ...LAB_GROUPS, 'Other schemes': SCHEMES, 'Small curves': SMALL },
  );
  const coordinates = select<Path['coordinates']>(
    { key: 'coordinates', label: 'Coordinate system', initial: 'tuned' },
    { '': { tuned: 'The tuned path', ...COORDINATES } },
  );
  const password = el('input', { type: 'password', autocomplete: 'new-password' });
  const path = () => ({
    curve: curve.value,
    coordinates: coordinates.value,
    password: password.value,
  });
  const [alice, bob] = ['Alice', 'Bob'].map((name) => party(name, path, forgetOutcomes));
  const signer = signing(alice, path);
  const exchange = agreement(alice, bob, path);
  const cipher = encryption(bob, path);
  const settings = [curve, coordinates, signer.format, signer.hash];
  let keysAreFor: string | undefined;
  let outcomesAreFor = '';

  /** An outcome is true only of the inputs that it came from. */
  function forgetOutcomes() {
    signer.outlet.clear();
    cipher.outlet.clear();
    exchange.clear();
  }

  const lab = withLab(async () => {
    const id = curve.value;
    if (id !== keysAreFor) {
      keysAreFor = id;
      alice.reset();
      bob.reset();
      signer.signature.set('');
      password.value = '';
    }
    const chosen = settings.map((each) => each.save()).join();
    if (chosen !== outcomesAreFor) {
      outcomesAreFor = chosen;
      forgetOutcomes();
      for (const { outlet } of [alice, bob]) outlet.forgetCost();
    }
    exchange.element.hidden = !offers(id, 'ecdh');
    cipher.allow(offers(id, 'encrypt'));
    const [methods] = await Promise.all([
      id !== 'schnorr' && helper.call('methods', id),
      signer.refresh(),
    ]);
    if (id !== curve.value) return;
    const systems = methods ? methods.pairs.map((pair) => pair.coordinates) : [];
    coordinates.restrict(isRaced(id) ? ['tuned', ...systems] : systems, 'not on this curve');
  });

  const element = el(
    'article',
    { class: 'card', 'aria-label': 'Keys and signatures' },
    el('h2', {}, 'Keys and signatures'),
    el(
      'p',
      { class: 'caution' },
      el('strong', {}, 'For throw-away keys only. '),
      'The lab’s coordinate systems are not constant time. Keys never leave this page or enter its URL, and are cleared with the password when the curve changes.',
    ),
    el(
      'div',
      { class: 'controls' },
      ...settings.map((each) => each.element),
      field('Password of a key file', password).element,
    ),
    lab.element,
    el(
      'div',
      { class: 'panes' },
      alice.element,
      bob.element,
      signer.element,
      exchange.element,
      cipher.element,
    ),
  );
  element.addEventListener('input', forgetOutcomes);
  element.addEventListener('switch', (event) => {
    const { curve: id, keep } = (event as Switch).detail;
    // These were pasted for the curve that the visitor now goes to.
    const kept = [keep.control, signer.signature.control, password];
    const texts = kept.map((each) => each.value);
    curve.load(id);
    coordinates.load(null);
    announce(element);
    for (const [i, each] of kept.entries()) each.value = texts[i];
    keep.control.focus();
    keep.control.dispatchEvent(new Event('input'));
  });
  let typing: ReturnType<typeof setTimeout> | undefined;
  password.addEventListener('input', () => {
    clearTimeout(typing);
    typing = setTimeout(() => {
      for (const each of [alice, bob]) each.read();
    }, TYPING_MILLISECONDS);
  });
  return { element, settings, refresh: lab.refresh };
}
