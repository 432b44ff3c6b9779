import { element } from './dom.js';

/** @type {Cargo} */
export const cargo = JSON.parse(element('cargo', HTMLScriptElement).text);

const workerUrl = URL.createObjectURL(new Blob([cargo.worker], { type: 'text/javascript' }));

/** One job, in a worker of its own. */
export class Runner {
  #worker = new Worker(workerUrl);

  /**
   * @param {Job} job
   * @param {(output: Output) => void} take
   */
  constructor(job, take) {
    this.#worker.onmessage = ({ data }) => take(data);
    this.#worker.onerror = ({ message }) => take({ kind: 'stopped', cause: message, details: message });
    this.#worker.postMessage(job);
  }

  /** @param {Input} input */
  send(input) {
    this.#worker.postMessage(input);
  }

  stop() {
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }
}
