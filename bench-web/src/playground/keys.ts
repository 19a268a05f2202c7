// Keys, signatures and shared secrets. None of them enters the URL.
import {
  COORDINATES,
  canSign,
  isScheme,
  isTuned,
  LAB_GROUPS,
  offers,
  SCHEMES,
  SMALL,
} from '../catalogue.js';
import { helper } from '../engine.js';
import { messageOf } from '../protocol.js';
import { button, el } from '../ui/dom.js';
import { hint } from '../ui/field.js';
import { select } from '../ui/settings.js';
import type { Path } from '../worker/playground.js';
import { encryption } from './encryption.js';
import { box, finding, Outlet } from './parts.js';
import { type Party, party } from './party.js';

function signing(alice: Party, path: () => Path) {
  const format = select(
    { key: 'format', label: 'Signature format', initial: 'compact' },
    { '': { compact: 'Compact (r, s)', der: 'DER' } },
  );
  const message = box('Message', 2);
  const signature = box('Signature', 3, 'Hex');
  const outlet = new Outlet();
  const common = () => ({ ...path(), message: message.control.value, format: format.value });
  message.set('Hello, Bob');

  function sign() {
    const { secretKey } = alice;
    const order = { ...common(), secretKey: secretKey.control.value };
    outlet.show(helper.call('sign', order), { secretKey, message }, (made) => {
      signature.set(made);
      return finding(true, 'Signed with Alice’s secret key.');
    });
  }

  function verify() {
    const { publicKey } = alice;
    const texts = { publicKey: publicKey.control.value, signature: signature.control.value };
    const action = helper.call('verify', { ...common(), ...texts });
    outlet.show(action, { publicKey, signature, message }, (valid) =>
      finding(valid, `The signature is ${valid ? 'valid' : 'not valid'} for Alice’s public key.`),
    );
  }

  const buttons = [button('Sign', sign), button('Verify', verify)];
  const note = hint('X25519 does not sign, and the lab’s Edwards curves have no ECDSA.');
  const element = el(
    'div',
    { class: 'pane' },
    el('h3', {}, 'Sign and verify'),
    message.element,
    signature.element,
    el('div', { class: 'actions' }, ...buttons),
    note,
    outlet.element,
  );
  function allow(allowed: boolean) {
    for (const each of buttons) each.disabled = !allowed;
    note.hidden = allowed;
  }
  return { element, format, signature, outlet, allow };
}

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
  const path = () => ({ curve: curve.value, coordinates: coordinates.value });
  const [alice, bob] = ['Alice', 'Bob'].map((name) => party(name, path, forgetOutcomes));
  const signer = signing(alice, path);
  const exchange = agreement(alice, bob, path);
  const cipher = encryption(bob, path);
  let keysAreFor = curve.value;

  /** An outcome is true only of the inputs that it came from. */
  function forgetOutcomes() {
    signer.outlet.clear();
    cipher.outlet.clear();
    exchange.clear();
  }

  async function refresh() {
    const id = curve.value;
    if (id !== keysAreFor) {
      keysAreFor = id;
      alice.clear();
      bob.clear();
      signer.signature.set('');
      forgetOutcomes();
    }
    signer.allow(isScheme(id) ? offers(id, 'sign') : canSign(id));
    exchange.element.hidden = !offers(id, 'ecdh');
    cipher.allow(offers(id, 'encrypt'));
    if (isScheme(id)) return coordinates.restrict(['tuned']);
    try {
      const { pairs } = await helper.call('methods', id);
      const systems = [...new Set(pairs.map((pair) => pair.coordinates))];
      if (id === curve.value) coordinates.restrict(isTuned(id) ? ['tuned', ...systems] : systems);
    } catch (error) {
      curve.report(`The lab did not load: ${messageOf(error)}`);
    }
  }

  const settings = [curve, coordinates, signer.format];
  const element = el(
    'article',
    { class: 'card', 'aria-label': 'Keys and signatures' },
    el('h2', {}, 'Keys and signatures'),
    el(
      'p',
      { class: 'caution' },
      el('strong', {}, 'For throw-away keys only. '),
      'The lab’s coordinate systems are not constant time. Keys never leave this page or enter its URL, and are cleared when the curve changes.',
    ),
    el('div', { class: 'controls' }, ...settings.map((each) => each.element)),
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
  return { element, settings, refresh };
}
