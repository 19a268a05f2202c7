// The pane that signs and verifies.
import { FORMATS, HASHES, type Hash, isScheme, keysOf, offers, SMALL } from '../catalogue.js';
import { helper } from '../engine.js';
import { button, el } from '../ui/dom.js';
import { hint } from '../ui/field.js';
import { select } from '../ui/settings.js';
import type { Path } from '../worker/playground.js';
import { box, finding, Outlet } from './parts.js';
import type { Party } from './party.js';

const TINY =
  'This curve has so few points that other messages often give the same check, and verify too.';

/** Signs with Alice's keys. */
export function signing(alice: Party, path: () => Path) {
  const format = select(
    { key: 'format', label: 'Signature format', initial: 'compact' },
    { '': FORMATS },
  );
  const ownHash = el('p', { class: 'hint steady' });
  const hash = select<Hash | 'default'>(
    { key: 'hash', label: 'Hash', initial: 'default', note: ownHash },
    { '': { default: 'The curve’s own', ...HASHES } },
  );
  const id = box('SM2 ID', 1, 'Empty, as in OpenSSL 3');
  id.set('1234567812345678');
  const message = box('Message', 2);
  const signature = box('Signature', 3, 'Hex or base64');
  const outlet = new Outlet();
  const common = () => ({
    ...path(),
    message: message.control.value,
    format: format.value,
    hash: hash.value,
    id: id.control.value,
  });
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
    outlet.show(action, { publicKey, signature, message }, ({ valid, explanation }) => {
      const text = `The signature is ${valid ? 'valid' : 'not valid'} for Alice’s public key.`;
      const aside = valid ? path().curve in SMALL && TINY : explanation;
      return el('div', {}, finding(valid, text), aside ? hint(aside) : undefined);
    });
  }

  const buttons = [button('Sign', sign), button('Verify', verify)];
  const note = hint('X25519 and X448 do not sign, and the lab’s Edwards curves have no ECDSA.');
  const element = el(
    'div',
    { class: 'pane' },
    el('h3', {}, 'Sign and verify'),
    message.element,
    id.element,
    signature.element,
    el('div', { class: 'actions' }, ...buttons),
    note,
    outlet.element,
  );
  /** Offers what the curve has. */
  async function refresh() {
    const { curve } = path();
    const signs = offers(curve, 'sign');
    for (const each of buttons) each.disabled = !signs;
    note.hidden = signs;
    id.element.hidden = curve !== 'sm2';
    const chooses = signs && !isScheme(curve);
    format.restrict(chooses ? ['compact', 'der'] : ['compact'], 'only for ECDSA and SM2');
    const hashes = curve === 'sm2' ? (['sm3'] as const) : chooses ? keysOf(HASHES) : [];
    hash.restrict(['default', ...hashes], 'not with this scheme');
    const own = chooses && (await helper.call('hashOf', curve));
    if (curve === path().curve)
      ownHash.textContent = own ? `The curve’s own is ${HASHES[own]}.` : '';
  }
  return { element, format, hash, signature, outlet, refresh };
}
