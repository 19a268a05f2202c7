// SM2's encryption, from anyone to Bob.
import { helper } from '../engine.js';
import { button, el } from '../ui/dom.js';
import { hint } from '../ui/field.js';
import type { Path } from '../worker/playground.js';
import { box, finding, Outlet } from './parts.js';
import type { Party } from './party.js';

/** The pane, which is empty and hidden until it is allowed. */
export function encryption({ secretKey, publicKey }: Party, path: () => Path) {
  const message = box('Plaintext', 2);
  const ciphertext = box('Ciphertext', 3, 'Hex or base64 of C1, C3 and C2, or of DER');
  const outlet = new Outlet();
  message.set('For Bob alone');

  function encrypt() {
    const order = { ...path(), publicKey: publicKey.control.value, message: message.control.value };
    outlet.show(helper.call('encrypt', order), { publicKey, message }, (made) => {
      ciphertext.set(made);
      return finding(true, 'Encrypted to Bob’s public key.');
    });
  }

  function decrypt() {
    const texts = { secretKey: secretKey.control.value, ciphertext: ciphertext.control.value };
    outlet.show(
      helper.call('decrypt', { ...path(), ...texts }),
      { secretKey, ciphertext },
      ({ text, isHex }) =>
        el(
          'div',
          {},
          hint(isHex ? 'Bob reads bytes that are no text, here in hex' : 'Bob reads'),
          el('output', { translate: 'no' }, text),
        ),
    );
  }

  const actions = el(
    'div',
    { class: 'actions' },
    button('Encrypt', encrypt),
    button('Decrypt', decrypt),
  );
  const parts = [
    el('h3', {}, 'Encrypt'),
    message.element,
    ciphertext.element,
    actions,
    outlet.element,
  ];
  const element = el('div', { class: 'pane', hidden: true });
  function allow(allowed: boolean) {
    if (element.hidden !== allowed) return;
    element.hidden = !allowed;
    element.replaceChildren(...(allowed ? parts : []));
    ciphertext.set('');
  }
  return { element, outlet, allow };
}
