/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * When it happened, which may be well before we hear of it.
 * @param {number} timeStamp an event's
 */
export const wallTime = (timeStamp) => Date.now() - (performance.now() - timeStamp);
