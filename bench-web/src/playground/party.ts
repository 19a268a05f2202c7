// One party's key pair.
import { KEY_FORMS, readsKeyFiles } from '../catalogue.js';
import { helper } from '../engine.js';
import { button, el } from '../ui/dom.js';
import type { Path } from '../worker/playground.js';
import { type Box, box, Outlet } from './parts.js';

const isEmpty = (of: Box) => of.control.value.trim() === '';

/** Two boxes and a button. A pasted secret key gives its public key; a pasted public key is checked. */
export function party(name: string, path: () => Path, onChange: () => void) {
  const secretKey = box(`${name}’s secret key`, 2);
  const publicKey = box(`${name}’s public key`, 3);
  const outlet = new Outlet();
  /** The box that the visitor last wrote in. */
  let pasted: Box | undefined;

  function make() {
    pasted = undefined;
    outlet.show(helper.call('makeKeys', path()), {}, (keys) => {
      secretKey.set(keys.secretKey);
      publicKey.set(keys.publicKey);
      onChange();
      return undefined;
    });
  }

  /** Reads what was pasted, as it must again when the password changes. */
  function read() {
    if (!pasted) return;
    if (isEmpty(pasted)) return outlet.clear();
    const text = pasted.control.value;
    if (pasted === publicKey) {
      const action = helper.call('checkPublicKey', { ...path(), publicKey: text });
      return outlet.show(action, { publicKey }, () => undefined);
    }
    // The public key on show was another secret key's.
    publicKey.set('');
    outlet.show(helper.call('derive', { ...path(), secretKey: text }), { secretKey }, (derived) => {
      publicKey.set(derived);
      return undefined;
    });
  }

  for (const each of [secretKey, publicKey]) {
    each.control.addEventListener('input', () => {
      pasted = each;
      read();
    });
  }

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

  /** Empties the boxes, and has them offer the forms that the curve reads. */
  function reset() {
    outlet.clear();
    const forms = KEY_FORMS[readsKeyFiles(path().curve) ? 'files' : 'bare'];
    for (const each of [secretKey, publicKey]) {
      each.set('');
      each.control.placeholder = `Paste ${forms}`;
    }
  }
  return { name, element, secretKey, publicKey, outlet, read, reset };
}

/** The value of {@link party}. */
export type Party = ReturnType<typeof party>;
