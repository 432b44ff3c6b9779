// A board's place in the ring of UARTs.
import { UART } from '../chip/pins.mjs';

const BAUD_TOLERANCE = 0.03;

export class Cable {
  whole = true; // the wire that leaves this board
  /** @type {Cable | null} */
  next = null;
  /** @type {{at: number, byte: number, baud: number}[]} */
  arriving = [];
  freeAt = 0;

  /** @param {{tx: number, rx: number}} wires @param {(byte: number) => void} onSent */
  constructor(wires, onSent) {
    this.wires = wires;
    this.unit = ((wires.tx + 4) >> 3) & 1;
    this.onSent = onSent;
  }

  /** @param {import('../chip/chip.mjs').Chip} chip */
  plugInto(chip) {
    const uart = chip.mcu.uart[this.unit];
    uart.onByte = (byte) => {
      if (!uart.enabled || !chip.pins.serves(this.wires.tx, UART)) return;
      this.onSent(byte);
      this.freeAt = Math.max(this.freeAt, chip.now) + 10e9 / uart.baudRate;
      if (this.whole) this.next?.arriving.push({ at: this.freeAt, byte, baud: uart.baudRate });
    };
  }

  /** @param {import('../chip/chip.mjs').Chip | null} chip */
  deliver(chip, time) {
    while (this.arriving.length && this.arriving[0].at <= time) {
      const [{ byte, baud }] = this.arriving.splice(0, 1);
      const uart = chip?.pins.serves(this.wires.rx, UART) ? chip.mcu.uart[this.unit] : null;
      if (uart?.enabled && Math.abs(uart.baudRate / baud - 1) < BAUD_TOLERANCE) uart.feedByte(byte);
    }
  }
}
