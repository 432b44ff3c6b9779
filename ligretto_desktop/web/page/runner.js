import { element } from './dom.js';

/** @type {Cargo} */
export const cargo = JSON.parse(element('cargo', HTMLScriptElement).text);

const workerUrl = URL.createObjectURL(new Blob([cargo.worker], { type: 'text/javascript' }));

const CHECK_MS = 500;
const SILENT_CHECKS_MAX = 10; // they are counted, since the clock runs on while a phone sleeps
const ENDLESS = 'bot.py: it took too long. Is there an endless loop?';

/** One job, in a worker of its own. */
export class Runner {
  #worker = new Worker(workerUrl);
  #watchdog = 0;

  /**
   * @param {Job} job
   * @param {boolean} hasBot whether it runs a pupil's code, which may never return
   * @param {(output: Output) => void} take
   */
  constructor(job, hasBot, take) {
    let silentChecks = 0;
    const check = () => {
      if (++silentChecks > SILENT_CHECKS_MAX) take({ kind: 'stopped', cause: ENDLESS, details: ENDLESS });
    };
    if (hasBot) this.#watchdog = setInterval(check, CHECK_MS);
    this.#worker.onmessage = ({ data }) => {
      if (data.kind === 'pulse') silentChecks = 0;
      take(data);
    };
    this.#worker.onerror = ({ message }) => take({ kind: 'stopped', cause: message, details: message });
    this.#worker.postMessage(job);
  }

  /** @param {Input} input */
  send(input) {
    this.#worker.postMessage(input);
  }

  stop() {
    clearInterval(this.#watchdog);
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }
}
