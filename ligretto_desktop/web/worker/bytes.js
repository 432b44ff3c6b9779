/** @param {string} hex */
export const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (two) => parseInt(two, 16));

/** @param {Uint8Array} bytes */
export const toHex = (bytes) => Array.from(bytes, (each) => each.toString(16).padStart(2, '0')).join('');

/** @param {string} text */
export function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

const SIDE = 240;

/**
 * A panel's pixels, which are RGB565 and lie column by column, as a canvas takes them.
 * @param {Uint8Array} panel
 */
export function upright(panel) {
  const rgba = new Uint8ClampedArray(4 * SIDE * SIDE).fill(255);
  for (let at = 0; at < SIDE * SIDE; at++) {
    const pixel = (panel[2 * at] << 8) | panel[2 * at + 1];
    const to = 4 * ((at % SIDE) * SIDE + Math.floor(at / SIDE));
    rgba[to] = Math.floor(((pixel >> 11) * 255) / 31);
    rgba[to + 1] = Math.floor((((pixel >> 5) & 63) * 255) / 63);
    rgba[to + 2] = Math.floor(((pixel & 31) * 255) / 31);
  }
  return rgba;
}
