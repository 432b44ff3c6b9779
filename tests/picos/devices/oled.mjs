// Three one-bit OLED controllers, each behind a 128 by 64 panel. A byte is 8 pixels of a column.
import { attachI2c } from '../chip/i2c.mjs';
import { attachSpi } from '../chip/spi.mjs';

const ONE_ARGUMENT = [0x81, 0xa8, 0xd3, 0xd5, 0xd9, 0xdb];
// `place` gives the segment and the common line behind a pixel of the upright panel.
const MODELS = {
  ssd1306: {
    columns: 128,
    rows: 64,
    oneArgument: [...ONE_ARGUMENT, 0x20, 0x8d, 0xda],
    twoArguments: [0x21, 0x22],
    place: (x, y) => [127 - x, 63 - y],
  },
  sh1106: {
    columns: 132,
    rows: 64,
    oneArgument: [...ONE_ARGUMENT, 0xad, 0xda],
    place: (x, y) => [129 - x, 63 - y],
  },
  sh1107: {
    columns: 128,
    rows: 128,
    oneArgument: [...ONE_ARGUMENT, 0xad, 0xdc],
    place: (x, y) => [x, 95 - y],
    commonsAreColumns: true,
  },
};

export class Oled {
  width = 128;
  height = 64;
  /** @type {number[]} */
  pending = []; // a command that waits for its arguments
  on = false;
  inverted = false;
  segmentsMirrored = false;
  commonsMirrored = false;
  offset = 0;
  startLine = 0;
  column = 0;
  page = 0;
  wraps = false; // the SSD1306's horizontal addressing, within these two ranges
  columnRange = [0, 127];
  pageRange = [0, 7];

  /** @param {import('../chip/chip.mjs').Chip} chip @param {(changed: boolean) => void} onPixel */
  constructor(chip, wires, onPixel) {
    this.model = MODELS[wires.controller];
    this.pumped = wires.controller !== 'ssd1306'; // the others start with their supply on
    this.ram = new Uint8Array((this.model.columns * this.model.rows) / 8);
    this.onPixel = onPixel;
    if ('sda' in wires) attachI2c(chip, wires, this.overI2c());
    else attachSpi(chip, wires, (byte) => (this.take(chip.pins.level(wires.command), byte), 0));
  }

  /** A control byte says whether data or commands follow, and whether one byte or all the rest. */
  overI2c() {
    const [JUST_ONE, DATA, AWAITED] = [0x80, 0x40, -1];
    let control = AWAITED;
    return {
      begin() { control = AWAITED; },
      write: (byte) => {
        if (control === AWAITED) control = byte;
        else {
          this.take(control & DATA, byte);
          if (control & JUST_ONE) control = AWAITED;
        }
      },
    };
  }

  take(isData, byte) {
    if (isData) return this.write(byte);
    const { pending, model } = this;
    pending.push(byte);
    const wanted = model.twoArguments?.includes(pending[0]) ? 2 : Number(model.oneArgument.includes(pending[0]));
    if (pending.length > wanted) this.obey(pending[0], pending.splice(0).slice(1));
  }

  obey(command, values) {
    const [value] = values;
    if (command < 0x10) this.column = (this.column & 0xf0) | command;
    else if (command < 0x20) this.column = (this.column & 0x0f) | ((command & 15) << 4);
    else if (command === 0x20) this.wraps = value === 0;
    else if (command === 0x21 && values.length) [this.columnRange, this.column] = [values, value];
    else if (command === 0x22 && values.length) [this.pageRange, this.page] = [values, value];
    else if (command >> 6 === 1) this.startLine = command & 63;
    else if (command === 0x8d) this.pumped = Boolean(value & 4);
    else if (command >> 1 === 0xa0 >> 1) this.segmentsMirrored = Boolean(command & 1);
    else if (command >> 1 === 0xa6 >> 1) this.inverted = Boolean(command & 1);
    else if (command >> 1 === 0xae >> 1) this.on = Boolean(command & 1);
    else if (command >> 4 === 0xb) this.page = command & 15;
    else if (command >> 4 === 0xc) this.commonsMirrored = Boolean(command & 8);
    else if (command === 0xd3) this.offset = value;
    else if (command === 0xdc) this.startLine = value;
  }

  write(byte) {
    const at = this.page * this.model.columns + this.column;
    if (this.column < this.model.columns) {
      for (let bit = 1; bit < 256; bit <<= 1) this.onPixel(Boolean((this.ram[at] ^ byte) & bit));
      this.ram[at] = byte;
    }
    if (this.column++ === this.columnRange[1] && this.wraps) {
      this.column = this.columnRange[0];
      this.page = this.page === this.pageRange[1] ? this.pageRange[0] : this.page + 1;
    }
  }

  colourAt(x, y) {
    const { columns, rows, place, commonsAreColumns } = this.model;
    const [segment, common] = place(x, y);
    const along = this.segmentsMirrored ? columns - 1 - segment : segment;
    const line = ((this.commonsMirrored ? rows - 1 - common : common) + this.offset + this.startLine) % rows;
    const [column, row] = commonsAreColumns ? [line, along] : [along, line];
    const set = Boolean(this.ram[(row >> 3) * columns + column] & (1 << (row & 7)));
    return Array(3).fill(this.on && this.pumped && set !== this.inverted ? 255 : 0);
  }
}
