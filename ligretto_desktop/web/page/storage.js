// A browser may refuse to keep anything. Then the game goes on, and the page says so.
import { element } from './dom.js';

const PREFIX = 'ligretto-1/'; // the number is the version of what is kept
/** @type {Set<string>} the keys whose latest value was not kept */
const refused = new Set();

/** @param {() => Storage} open */
function shelf(open) {
  return {
    /** @param {string} key */
    get(key) {
      try {
        return open().getItem(PREFIX + key);
      } catch {
        return null;
      }
    },
    /**
     * @param {string} key
     * @param {string} value
     * @returns {boolean} whether it was kept
     */
    set(key, value) {
      try {
        open().setItem(PREFIX + key, value);
        refused.delete(key);
      } catch {
        refused.add(key);
      }
      element('forgetful', HTMLElement).hidden = !refused.size;
      return !refused.has(key);
    },
  };
}

export const inBrowser = shelf(() => localStorage);
export const inTab = shelf(() => sessionStorage);
