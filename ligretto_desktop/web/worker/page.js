// What a worker says to its page.

const PULSE_MS = 250;
const LINES_A_PULSE = 50; // a bot may print without end
const LINE_LENGTH_MAX = 500;

let linesPrinted = 0;

/**
 * @param {Output} output
 * @param {Transferable[]} [given]
 */
export function tell(output, given = []) {
  postMessage(output, given);
}

/** @param {string} line */
export function print(line) {
  if (++linesPrinted <= LINES_A_PULSE) tell({ kind: 'print', line: line.slice(0, LINE_LENGTH_MAX) });
  else if (linesPrinted === LINES_A_PULSE + 1) tell({ kind: 'print', line: '...' });
}

/** It stops if Python never hands back. */
export function startPulse() {
  setInterval(() => {
    linesPrinted = 0;
    tell({ kind: 'pulse' });
  }, PULSE_MS);
}
