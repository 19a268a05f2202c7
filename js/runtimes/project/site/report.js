/** What `work` gives, or the error that a `catch` sees. */
export const outcome = (work) =>
  work().catch(({ name, code, message }) => ({ name, code, message }));

/** Sends a result to the test, whose address is in the page's fragment. */
export function report(result) {
  return fetch(location.hash.slice(1), {
    method: 'POST',
    mode: 'no-cors',
    body: JSON.stringify(result),
  });
}
