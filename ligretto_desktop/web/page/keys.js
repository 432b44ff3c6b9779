// The keyboard, gamepads and the page's own buttons, with the same meanings as in the window.
import { wallTime } from './dom.js';

/** @typedef {Record<string, string | undefined>} KeyMap */

/** @type {KeyMap} */
const WHILE_TYPING = {
  ArrowLeft: 'left',
  ArrowRight: 'right',
  ArrowUp: 'up',
  ArrowDown: 'down',
  Enter: 'a',
  NumpadEnter: 'a',
  Backspace: 'b',
  Escape: 'menu',
};
/** @type {KeyMap} A code is a key's place, whatever is printed on it. */
const KEYBOARD = {
  ...WHILE_TYPING,
  ...{ Space: 'a', KeyA: 'a', KeyX: 'a', KeyB: 'b', KeyZ: 'b', KeyM: 'menu', Backspace: undefined },
};
/** @type {KeyMap} */
const STANDARD_PAD = {
  ...{ 0: 'a', 1: 'b', 2: 'b', 3: 'a', 8: 'menu', 9: 'menu' },
  ...{ 12: 'up', 13: 'down', 14: 'left', 15: 'right' },
};
/** @type {KeyMap} Most pads number their face buttons first, with Select and Start among 6 to 9. */
const PLAIN_PAD = { 0: 'a', 1: 'b', 2: 'a', 3: 'b', 6: 'menu', 7: 'menu', 8: 'menu', 9: 'menu' };
const AXES = [
  ['left', 'right'],
  ['up', 'down'],
];
// Two thresholds, so that a stick that trembles at one of them presses only once.
const PUSHED = 0.6;
const LET_GO = 0.3;
const PAD_POLL_MS = 8;

export class Keys {
  typing = false; // whether the game wants the keyboard's letters
  #send;
  #panel;
  #polling = 0;
  /** @type {Map<string, string>} the key that each finger holds */
  #held = new Map();

  /**
   * @param {HTMLElement} panel with the buttons. While it is hidden, no key is ours
   * @param {(input: Input) => void} send
   */
  constructor(panel, send) {
    this.#panel = panel;
    this.#send = send;
    addEventListener('keydown', (event) => this.#keyDown(event));
    addEventListener('keyup', (event) => this.#hold(event.code));
    addEventListener('blur', () => [...this.#held.keys()].forEach((finger) => this.#hold(finger)));
    addEventListener('gamepadconnected', () => {
      clearInterval(this.#polling);
      this.#polling = setInterval(() => this.#pollPads(), PAD_POLL_MS);
    });
    for (const button of panel.querySelectorAll('button')) {
      button.onpointerdown = (event) => {
        button.setPointerCapture(event.pointerId);
        this.#hold(`pointer ${event.pointerId}`, button.value, event.timeStamp);
      };
      button.onlostpointercapture = (event) => this.#hold(`pointer ${event.pointerId}`);
    }
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const shortcut = event.metaKey || event.ctrlKey !== event.altKey; // both together are AltGr
    const followsLink = event.key === 'Enter' && event.target instanceof HTMLAnchorElement;
    if (this.#panel.hidden || shortcut || followsLink) return;
    const letter = this.typing && [...event.key].length === 1;
    const key = letter ? `typed:${event.key}` : (this.typing ? WHILE_TYPING : KEYBOARD)[event.code];
    if (!key) return;
    event.preventDefault();
    if (!event.repeat) this.#hold(event.code, key, event.timeStamp);
  }

  #pollPads() {
    const unplugged = new Set([...this.#held.keys()].filter((finger) => finger.startsWith('pad')));
    for (const pad of navigator.getGamepads()) {
      if (!pad || this.#panel.hidden) continue;
      const hold = (/** @type {string} */ control, /** @type {string=} */ key) => {
        unplugged.delete(`pad ${pad.index} ${control}`);
        this.#hold(`pad ${pad.index} ${control}`, key, pad.timestamp);
      };
      const meanings = pad.mapping === 'standard' ? STANDARD_PAD : PLAIN_PAD;
      pad.buttons.forEach(({ pressed }, at) => hold(`button ${at}`, pressed ? meanings[at] : undefined));
      AXES.forEach((ends, at) => {
        const lean = pad.axes[at] ?? 0;
        const was = Math.abs(lean) > LET_GO ? this.#held.get(`pad ${pad.index} axis ${at}`) : undefined;
        hold(`axis ${at}`, Math.abs(lean) >= PUSHED ? ends[Number(lean > 0)] : was);
      });
    }
    unplugged.forEach((finger) => this.#hold(finger));
  }

  /**
   * @param {string} finger whatever is pressing
   * @param {string} [key] what it holds from now on, if anything
   */
  #hold(finger, key, timeStamp = 0) {
    const was = this.#held.get(finger);
    if (was === key) return;
    this.#held.delete(finger);
    if (was) this.#send({ kind: 'release', key: was });
    if (key) {
      this.#held.set(finger, key);
      this.#send({ kind: 'press', key, at: wallTime(timeStamp) });
    }
    for (const button of this.#panel.querySelectorAll('button')) {
      button.classList.toggle('down', [...this.#held.values()].includes(button.value));
    }
  }
}
