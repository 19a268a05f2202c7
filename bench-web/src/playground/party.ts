// One party's key pair.
import { helper } from '../engine.js';
import { button, el } from '../ui/dom.js';
import type { Path } from '../worker/playground.js';
import { box, Outlet } from './parts.js';

const FORMS = 'Hex, base64, PEM, JWK or OpenSSH';

/** Two boxes and a button. A pasted secret key gives its public key; a pasted public key is checked. */
export function party(name: string, path: () => Path, onChange: () => void) {
  const secretKey = box(`${name}’s secret key`, 2, FORMS);
  const publicKey = box(`${name}’s public key`, 3, FORMS);
  const outlet = new Outlet();
  const text = (of: typeof secretKey) => of.control.value;

  function make() {
    outlet.show(helper.call('makeKeys', path()), {}, (keys) => {
      secretKey.set(keys.secretKey);
      publicKey.set(keys.publicKey);
      onChange();
      return undefined;
    });
  }

  secretKey.control.addEventListener('input', () => {
    if (text(secretKey).trim() === '') return outlet.clear();
    const order = { ...path(), secretKey: text(secretKey) };
    outlet.show(helper.call('derive', order), { secretKey }, (derived) => {
      publicKey.set(derived);
      return undefined;
    });
  });
  publicKey.control.addEventListener('input', () => {
    if (text(publicKey).trim() === '') return outlet.clear();
    const order = { ...path(), publicKey: text(publicKey) };
    outlet.show(helper.call('checkPublicKey', order), { publicKey }, () => undefined);
  });

  const maker = button('Make keys', make, 'small');
  maker.ariaLabel = `Make keys for ${name}`;
  const element = el(
    'div',
    { class: 'pane' },
    el('div', { class: 'spread' }, el('h3', {}, name), maker),
    secretKey.element,
    publicKey.element,
    outlet.element,
  );
  function clear() {
    outlet.clear();
    secretKey.set('');
    publicKey.set('');
  }
  return { name, element, secretKey, publicKey, outlet, clear };
}

/** The value of {@link party}. */
export type Party = ReturnType<typeof party>;
