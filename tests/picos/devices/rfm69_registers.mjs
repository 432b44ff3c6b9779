// What an RFM69's registers mean. Addresses and values at reset are the SX1231 data sheet's.

export const [FIFO, MODE, VERSION, RSSI_CONFIG, RSSI, FLAGS_1, FLAGS_2] = [0, 1, 0x10, 0x23, 0x24, 0x27, 0x28];
export const PACKET_2 = 0x3d;
const [MODULATION, BIT_RATE, DEVIATION, FREQUENCY, POWER, RX_WIDTH] = [2, 3, 5, 7, 0x11, 0x19];
const [PREAMBLE, SYNC_CONFIG, SYNC, PACKET_1, LENGTH, THRESHOLD] = [0x2c, 0x2e, 0x2f, 0x37, 0x38, 0x3c];
const AT_RESET = {
  [MODE]: [0x04, 0x00, 0x1a, 0x0b, 0x00, 0x52, 0xe4, 0xc0, 0x00, 0x41],
  [VERSION]: [0x24, 0x9f, 0x09, 0x1a],
  [RX_WIDTH]: [0x86, 0x8a],
  [RSSI_CONFIG]: [0x02, 0xff],
  [PREAMBLE]: [0x00, 0x03, 0x98],
  [PACKET_1]: [0x10, 0x40, 0, 0, 0, 0x0f, 0x02],
};
const CRYSTAL_HZ = 32e6;
const STEP_HZ = CRYSTAL_HZ / 2 ** 19;
const BANDS_MHZ = [[290, 340], [424, 510], [862, 1020]];

export class Registers {
  bytes = Buffer.alloc(128);

  constructor() {
    for (const [at, values] of Object.entries(AT_RESET)) this.bytes.set(values, Number(at));
  }

  get bitRate() { return CRYSTAL_HZ / this.bytes.readUInt16BE(BIT_RATE); }
  get hertz() { return this.bytes.readUIntBE(FREQUENCY, 3) * STEP_HZ; }
  get deviation() { return (this.bytes.readUInt16BE(DEVIATION) & 0x3fff) * STEP_HZ; }
  get preambleBytes() { return this.bytes.readUInt16BE(PREAMBLE); }
  get manchester() { return ((this.bytes[PACKET_1] >> 5) & 3) === 1; }
  get crcBytes() { return this.bytes[PACKET_1] & 0x10 ? 2 : 0; }
  get keepsBadPackets() { return !this.crcBytes || Boolean(this.bytes[PACKET_1] & 0x08); }
  get longestPayload() { return this.bytes[LENGTH]; }
  get threshold() { return this.bytes[THRESHOLD] & 0x7f; }
  get bytesToStart() { return this.bytes[THRESHOLD] & 0x80 ? 1 : this.threshold + 1; }
  get restartsByItself() { return Boolean(this.bytes[PACKET_2] & 2); }

  get restartBits() {
    const power = this.bytes[PACKET_2] >> 4;
    return power < 12 ? 2 ** power : 0;
  }

  get sync() {
    const config = this.bytes[SYNC_CONFIG];
    return this.bytes.subarray(SYNC, SYNC + (config & 0x80 ? ((config >> 3) & 7) + 1 : 0));
  }

  /** What two radios must agree on: the sync word, whitening or Manchester coding, and the CRC. */
  get format() { return `${this.sync.toString('hex')} ${this.bytes[PACKET_1] & 0x70}`; }

  get heardChannel() {
    const width = this.bytes[RX_WIDTH];
    return { hertz: this.hertz, reach: CRYSTAL_HZ / ((16 + 4 * ((width >> 3) & 3)) * 2 ** ((width & 7) + 2)) };
  }

  get sentChannel() { return { hertz: this.hertz, reach: this.deviation + this.bitRate / 2 }; }

  /** Whether it sends within the data sheet's limits, through an amplifier that the module has. */
  get sendsClearly() {
    const index = (2 * this.deviation) / this.bitRate;
    return BANDS_MHZ.some(([low, high]) => this.hertz >= low * 1e6 - STEP_HZ && this.hertz <= high * 1e6)
      && index >= 0.5 && index <= 10 && this.sentChannel.reach <= 500e3 && this.bitRate <= 300e3
      && this.bytes[POWER] >> 6 === 1;
  }

  refuseWhatIsNotModelled() {
    const { bytes } = this;
    const variableLength = (bytes[PACKET_1] & 0x86) === 0x80; // and no address filter
    if (bytes[MODULATION] & 0x78 || !variableLength || bytes[PACKET_2] & 1 || bytes[MODE] & 0xc0) {
      throw new Error('the RFM69 is modelled only for plain FSK packets of variable length');
    }
  }
}
