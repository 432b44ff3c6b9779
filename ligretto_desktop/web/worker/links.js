// The ways to other players. They are in the worker, which runs on while its tab is hidden.

/**
 * @typedef {{ send(packet: Uint8Array<ArrayBuffer>): void, tune(table: number): void }} Link
 * @typedef {(packet: Uint8Array) => void} Hearer
 */

const CHORES_MS = 500;
const SILENT_CHORES_MAX = 8;

/** @type {Link} */
export const NO_LINK = { send() {}, tune() {} };

/**
 * @param {Hearer} hear
 * @returns {Link}
 */
export function linkToTabs(hear) {
  const channel = new BroadcastChannel('ligretto-1');
  channel.onmessage = ({ data }) => hear(data);
  return { send: (packet) => channel.postMessage(packet), tune() {} };
}

/**
 * A message is a packet, or one byte that names our table. The relay sends that byte back, so
 * silence shows a connection that has died without a word, as a locked phone's does.
 * @param {string} url
 * @param {Hearer} hear
 * @param {(up: boolean) => void} report
 * @returns {Link}
 */
export function linkToRelay(url, hear, report) {
  let table = 0;
  let silentChores = 0;
  let socket = connect();

  function connect() {
    const made = new WebSocket(url);
    made.binaryType = 'arraybuffer';
    made.onopen = () => {
      tune(table);
      report(true);
    };
    made.onmessage = ({ data }) => {
      silentChores = 0;
      if (data.byteLength > 1) hear(new Uint8Array(data));
    };
    return made;
  }

  /** @param {Uint8Array<ArrayBuffer>} message */
  function send(message) {
    if (socket.readyState === WebSocket.OPEN) socket.send(message);
  }

  /** @param {number} number */
  function tune(number) {
    table = number;
    send(Uint8Array.of(table));
  }

  setInterval(() => {
    if (socket.readyState > WebSocket.OPEN || ++silentChores > SILENT_CHORES_MAX) {
      report(false);
      socket.close();
      socket = connect();
      silentChores = 0;
    }
    tune(table);
  }, CHORES_MS);
  return { send, tune };
}
