// Write a bot. It runs in a worker of its own, which has no link.
import { CodeBox } from './codebox.js';
import { element } from './dom.js';
import { Runner, cargo } from './runner.js';
import { GameScreen } from './screen.js';
import { inBrowser } from './storage.js';

const LINES_MAX = 200;

export class Editor {
  #code = new CodeBox((text) => inBrowser.set('bot', text));
  #canvas = element('watched', HTMLCanvasElement);
  #screen = new GameScreen(this.#canvas, (input) => this.#runner?.send(input));
  #level = element('level', HTMLSelectElement);
  #name = element('file-name', HTMLInputElement);
  #mistakes = element('mistakes', HTMLElement);
  #printed = element('printed', HTMLElement);
  #standing = element('standing', HTMLElement);
  #stop = element('stop', HTMLButtonElement);
  /** @type {Runner | undefined} */
  #runner;

  constructor() {
    this.#level.append(...cargo.levels.map((level) => new Option(level)));
    this.#recall();
    // Another tab may be editing it too.
    addEventListener('storage', ({ key }) => key?.includes('bot') && this.#recall());
    this.#name.oninput = () => inBrowser.set('bot-name', this.#name.value);
    this.#level.onchange = () => inBrowser.set('bot-level', this.#level.value);
    element('watch', HTMLButtonElement).onclick = () => this.#watch();
    element('score', HTMLButtonElement).onclick = () => this.#score();
    element('save', HTMLButtonElement).onclick = () => this.#save();
    this.#stop.onclick = () => this.stop();
  }

  get text() {
    return this.#code.text;
  }

  stop() {
    this.#runner?.stop();
    this.#screen.forget();
    this.#stop.hidden = true;
  }

  #recall() {
    const text = inBrowser.get('bot') || cargo.starter;
    if (text !== this.text) this.#code.text = text;
    this.#name.value = inBrowser.get('bot-name') ?? '';
    this.#level.value = inBrowser.get('bot-level') ?? 'medium';
  }

  #watch() {
    const settings = { NAME: 'Your bot', AUTOPLAY: 'bot.py', SEATS: '2', BOTS: '1' };
    const query = Object.entries({ ...settings, BOT_LEVEL: this.#level.value });
    const start = { query, bot: this.text, serial: '01', memory: '', keyboard: false };
    this.#run({ kind: 'game', cargo, link: '', hidden: document.hidden, start });
  }

  #score() {
    element('rival', HTMLElement).textContent = this.#level.value;
    this.#run({ kind: 'scoring', cargo, bot: this.text, level: this.#level.value });
  }

  #save() {
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([this.text], { type: 'text/x-python' }));
    link.download = `${this.#name.value.trim().replace(/\.py$/i, '') || 'bot'}.py`;
    link.click();
  }

  /** @param {Job} job */
  #run(job) {
    this.stop();
    this.#code.unmark();
    this.#mistakes.replaceChildren();
    this.#printed.replaceChildren();
    this.#canvas.hidden = this.#standing.hidden = true;
    this.#stop.hidden = false;
    this.#runner = new Runner(job, true, (output) => this.#take(output));
  }

  /** @param {Output} output */
  #take(output) {
    if (output.kind === 'frame') {
      reveal(this.#canvas);
      this.#screen.show(output);
    }
    if (output.kind === 'standing') this.#rank(output.standing);
    if (output.kind === 'mistake') this.#blame(output.message);
    if (output.kind === 'stopped') {
      this.stop();
      this.#blame(output.cause);
    }
    if (output.kind === 'print') {
      this.#printed.append(`${output.line}\n`);
      if (this.#printed.childNodes.length > LINES_MAX) this.#printed.firstChild?.remove();
      this.#printed.scrollTop = this.#printed.scrollHeight;
    }
  }

  /** @param {string} message */
  #blame(message) {
    const item = this.#mistakes.appendChild(document.createElement('li'));
    item.textContent = message;
    item.scrollIntoView({ block: 'nearest' });
    this.#code.mark(Number(message.match(/^bot\.py line (\d+)/)?.[1]));
  }

  /** @param {Standing} standing */
  #rank({ played, rounds, means, margins, verdict }) {
    this.#standing.querySelectorAll('meter').forEach((bar, at) => (bar.value = means[at]));
    this.#standing.querySelectorAll('b').forEach((points, at) => {
      points.textContent = `${means[at].toFixed(1)} ± ${margins[at].toFixed(1)}`;
    });
    element('progress', HTMLElement).textContent = `Points a round, after ${played} of ${rounds}`;
    element('verdict', HTMLElement).textContent = verdict;
    reveal(this.#standing);
    if (verdict) this.stop();
  }
}

/** @param {HTMLElement} part */
function reveal(part) {
  if (!part.hidden) return;
  part.hidden = false;
  part.scrollIntoView({ block: 'nearest' });
}
