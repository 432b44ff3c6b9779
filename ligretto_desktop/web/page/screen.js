import { wallTime } from './dom.js';

const WHEEL_PAUSE_MS = 350;

/** A canvas that shows the game's frames, says when each was painted, and feels fingers. */
export class GameScreen {
  #canvas;
  #send;
  #unpainted = 0;
  #wheeledAt = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(input: Input) => void} send
   */
  constructor(canvas, send) {
    this.#canvas = canvas;
    this.#send = send;
    document.addEventListener('visibilitychange', () => {
      this.#painted(); // a hidden tab gets no more frames
      send({ kind: 'hidden', hidden: document.hidden });
    });
  }

  /** @param {Output & { kind: 'frame' }} output */
  show({ pixels, frame, timed }) {
    this.#canvas.getContext('2d')?.putImageData(new ImageData(pixels, this.#canvas.width), 0, 0);
    this.#canvas.setAttribute('aria-label', frame.words.replace(/\p{Cc}/gu, '').trim());
    this.#unpainted += Number(timed);
    if (document.hidden) this.#painted();
    else requestAnimationFrame(() => this.#painted());
  }

  /** Its game has ended, and the next has no use for that one's frames. */
  forget() {
    this.#unpainted = 0;
  }

  /** @param {HTMLElement} glass the canvas and its rim, since a thumb may miss the edge */
  feel(glass) {
    glass.addEventListener('touchstart', (event) => event.preventDefault()); // no zoom, no click
    glass.onpointerdown = (event) => {
      if (event.button !== 0) return;
      this.#send({ kind: 'touch', finger: event.pointerId, ...this.#place(event) });
      glass.setPointerCapture(event.pointerId);
    };
    glass.onpointerup = (event) => {
      this.#send({ kind: 'lift', finger: event.pointerId, ...this.#place(event) });
    };
    glass.onwheel = (event) => {
      if (!event.deltaY || event.timeStamp - this.#wheeledAt < WHEEL_PAUSE_MS) return;
      this.#wheeledAt = event.timeStamp;
      this.#send({ kind: 'scroll', down: event.deltaY > 0, at: wallTime(event.timeStamp) });
    };
  }

  #painted() {
    for (; this.#unpainted; this.#unpainted--) this.#send({ kind: 'painted', at: Date.now() });
  }

  /** @param {PointerEvent} event */
  #place(event) {
    const box = this.#canvas.getBoundingClientRect();
    return {
      x: Math.floor(((event.clientX - box.left) * this.#canvas.width) / box.width),
      y: Math.floor(((event.clientY - box.top) * this.#canvas.height) / box.height),
      at: wallTime(event.timeStamp),
    };
  }
}
