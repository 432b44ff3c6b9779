// An ST7789 colour LCD controller, behind a panel that shows a corner of its memory.
import { attachSpi } from '../chip/spi.mjs';

const [COLUMNS, ROWS] = [240, 320];
const [RESET, SLEEP, WAKE, PLAIN, INVERT, OFF, ON] = [0x01, 0x10, 0x11, 0x20, 0x21, 0x28, 0x29];
const [SET_COLUMNS, SET_ROWS, WRITE, ORIENT, FORMAT] = [0x2a, 0x2b, 0x2c, 0x36, 0x3a];
const [MIRROR_ROWS, MIRROR_COLUMNS, EXCHANGE, BLUE_FIRST] = [0x80, 0x40, 0x20, 0x08];

export class St7789 {
  ram = new Uint16Array(COLUMNS * ROWS);
  state = St7789.afterReset();
  command = 0;
  /** @type {number[]} */
  bytes = [];
  written = 0;

  static afterReset() {
    const [columns, rows] = [[0, COLUMNS - 1], [0, ROWS - 1]];
    return { awake: false, on: false, inverted: false, sixteenBits: false, orientation: 0, columns, rows };
  }

  /**
   * `wires.sideways` is for a panel that is mounted a quarter turn from its memory.
   * @param {import('../chip/chip.mjs').Chip} chip
   * @param {(x: number, y: number, changed: boolean) => void} onPixel
   */
  constructor(chip, wires, onPixel) {
    const { pins } = chip;
    this.width = wires.size[0];
    this.height = wires.size[1];
    this.sideways = wires.sideways;
    this.onPixel = onPixel;
    this.backlit = () => wires.backlight === undefined || pins.lights(wires.backlight);
    pins.drive(wires.reset, true);
    pins.watch(wires.reset, () => pins.level(wires.reset) || this.obey(RESET));
    attachSpi(chip, wires, (byte) => {
      if (pins.level(wires.command)) this.take(byte);
      else this.obey(byte);
      return 0;
    });
  }

  obey(command) {
    [this.command, this.bytes, this.written] = [command, [], 0];
    if (command === RESET) this.state = St7789.afterReset();
    else if (command === SLEEP || command === WAKE) this.state.awake = command === WAKE;
    else if (command === OFF || command === ON) this.state.on = command === ON;
    else if (command === PLAIN || command === INVERT) this.state.inverted = command === INVERT;
  }

  take(byte) {
    const { command, bytes, state } = this;
    bytes.push(byte);
    if (command === WRITE && bytes.length === 2) {
      if (!state.sixteenBits) throw new Error('the ST7789 was not set to 16 bits a pixel');
      this.write((bytes[0] << 8) | bytes[1]);
      this.bytes = [];
    } else if (command === ORIENT) state.orientation = byte;
    else if (command === FORMAT) state.sixteenBits = (byte & 7) === 5;
    else if ((command === SET_COLUMNS || command === SET_ROWS) && bytes.length === 4) {
      const range = [(bytes[0] << 8) | bytes[1], (bytes[2] << 8) | bytes[3]];
      state[command === SET_ROWS ? 'rows' : 'columns'] = range;
    }
  }

  write(colour) {
    const { columns, rows, orientation } = this.state;
    const span = columns[1] - columns[0] + 1;
    const across = columns[0] + (this.written % span);
    const down = rows[0] + Math.floor(this.written++ / span);
    let column = orientation & EXCHANGE ? down : across;
    let row = orientation & EXCHANGE ? across : down;
    if (column >= COLUMNS || row >= ROWS) return;
    if (orientation & MIRROR_COLUMNS) column = COLUMNS - 1 - column;
    if (orientation & MIRROR_ROWS) row = ROWS - 1 - row;
    const changed = this.ram[row * COLUMNS + column] !== colour;
    this.ram[row * COLUMNS + column] = colour;
    if (this.sideways) this.onPixel(row, COLUMNS - 1 - column, changed);
    else this.onPixel(column, row, changed);
  }

  /** The red, green and blue that a player sees at this place on the upright screen. */
  colourAt(x, y) {
    const { awake, on, inverted, orientation } = this.state;
    if (!(awake && on && this.backlit())) return [0, 0, 0];
    const stored = this.ram[this.sideways ? x * COLUMNS + COLUMNS - 1 - y : y * COLUMNS + x];
    const shown = inverted ? stored : ~stored; // these panels are negatives unless told to invert
    const rgb = [(shown >> 8) & 0xf8, (shown >> 3) & 0xfc, (shown << 3) & 0xf8];
    return orientation & BLUE_FIRST ? rgb.reverse() : rgb;
  }
}
