// Base64, as JWKs and pasted signatures have it.

/** With the URL alphabet and no padding. */
export const toBase64url = (bytes: Uint8Array) =>
  btoa(String.fromCharCode(...bytes))
    .replace(/=/g, '')
    .replace(/[+/]/g, (sign) => (sign === '+' ? '-' : '_'));

/** It takes the standard alphabet too, and throws on any other text. */
export const fromBase64url = (text = '') =>
  Uint8Array.from(atob(text.replace(/-/g, '+').replace(/_/g, '/')), (c) => c.charCodeAt(0));
