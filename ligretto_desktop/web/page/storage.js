// A browser may refuse to keep anything. Then the game goes on, and the page says so.
import { element } from './dom.js';

const PREFIX = 'ligretto-1/'; // the number is the version of what is kept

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
     */
    set(key, value) {
      try {
        open().setItem(PREFIX + key, value);
      } catch {
        element('forgetful', HTMLElement).hidden = false;
      }
    },
  };
}

export const inBrowser = shelf(() => localStorage);
export const inTab = shelf(() => sessionStorage);
