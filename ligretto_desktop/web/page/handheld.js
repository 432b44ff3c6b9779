// The handheld: it joins the case on the page to the game in its worker.
import { Beeper } from './beeper.js';
import { element } from './dom.js';
import { Keys } from './keys.js';
import { Runner, cargo } from './runner.js';
import { GameScreen } from './screen.js';
import { Slot } from './slot.js';

/** @param {number} rgb */
const cssColour = (rgb) => `#${rgb.toString(16).padStart(6, '0')}`;

export class Handheld {
  #case = element('handheld', HTMLElement);
  #screen = new GameScreen(element('screen', HTMLCanvasElement), (input) => this.#runner?.send(input));
  #keys = new Keys(this.#case, (input) => this.#runner?.send(input));
  #beeper = new Beeper();
  /** @type {Slot | undefined} */
  #slot;
  /** @type {Runner | undefined} */
  #runner;
  #botText;

  /** @param {() => string} botText for ?AUTOPLAY=bot.py */
  constructor(botText) {
    this.#botText = botText;
    this.#screen.feel(element('glass', HTMLElement));
    this.#case.oncontextmenu = (event) => event.preventDefault(); // a long press would open one
    addEventListener('pagehide', () => this.#switchOff());
    addEventListener('pageshow', (event) => event.persisted && this.switchOn());
  }

  switchOn() {
    this.#switchOff();
    const { serial, memory } = (this.#slot = new Slot());
    const query = [...new URLSearchParams(location.search)];
    const keyboard = matchMedia('(hover: hover)').matches;
    const start = { query, bot: this.#botText(), serial, memory, keyboard };
    const served = cargo.relayed && location.protocol === 'http:'; // it may have been saved since
    const link = served ? `ws://${location.host}/relay` : 'tabs';
    const job = { cargo, link, start, hidden: document.hidden };
    const hasBot = /bot\.py/i.test(location.search);
    this.#runner = new Runner({ kind: 'game', ...job }, hasBot, (output) => this.#take(output));
  }

  #switchOff() {
    this.#runner?.stop();
    this.#slot?.release();
    this.#beeper.tone(0);
    this.#screen.forget();
  }

  /** @param {Output} output */
  #take(output) {
    if (output.kind === 'frame') {
      this.#screen.show(output);
      this.#dress(output.frame);
    }
    if (output.kind === 'tone') this.#beeper.tone(this.#case.hidden ? 0 : output.hertz);
    if (output.kind === 'glow') this.#case.style.setProperty('--glow', output.rgb ? cssColour(output.rgb) : '');
    if (output.kind === 'keep') this.#slot?.keep(output.memory);
    if (output.kind === 'print') console.log(output.line);
    if (output.kind === 'mistake') console.log(output.message);
    if (output.kind === 'pulse' && !this.#slot?.renew()) this.switchOn();
    if (output.kind === 'stopped') {
      this.#switchOff();
      console.error(output.details);
      element('cause', HTMLElement).textContent = output.cause;
      element('again', HTMLAnchorElement).href = location.pathname;
      element('stopped', HTMLElement).hidden = false;
    }
  }

  /** @param {Frame} frame */
  #dress({ typing, playing, language, colour, name }) {
    this.#keys.typing = typing;
    this.#case.classList.toggle('playing', playing);
    const owner = element('owner', HTMLElement);
    if (owner.textContent !== (name || 'Ligretto')) owner.textContent = name || 'Ligretto';
    document.body.style.setProperty('--shell', cssColour(colour));
    if (document.documentElement.lang === language) return;
    document.documentElement.lang = language;
    for (const words of this.#case.querySelectorAll('[data-fi]')) {
      if (!words.hasAttribute('data-en')) words.setAttribute('data-en', words.textContent);
      words.textContent = words.getAttribute(`data-${language}`) ?? words.getAttribute('data-en');
    }
  }
}
