// An RFM69HCW's modes, FIFO and packet engine. It works out what it heard whenever it is asked.
import { attachSpi } from '../chip/spi.mjs';
import { DELAY_NS } from './air.mjs';
import { FIFO, FLAGS_1, FLAGS_2, MODE, PACKET_2, Registers, RSSI, RSSI_CONFIG, VERSION } from './rfm69_registers.mjs';

const [SLEEP, STANDBY, SYNTHESISER, SEND, RECEIVE] = [0, 1, 2, 3, 4];
const FIFO_BYTES = 66;
const [OSCILLATOR_NS, SYNTHESISER_NS, RAMP_NS] = [500e3, 150e3, 60e3];
const [RECEIVER_WAKING_BITS, PREAMBLE_BITS_NEEDED, BIT_RATE_TOLERANCE] = [15, 12, 0.065];
const [SIGNAL_DBM, NOISE_DBM] = [-50, -100];

/** @typedef {import('./air.mjs').Carrier} Carrier @typedef {import('./air.mjs').Packet} Packet */

export class Rfm69 {
  registers = new Registers();
  mode = STANDBY;
  readyAt = 0;
  /** @type {number[]} */
  fifo = [];
  overrun = false;
  payloadReady = false;
  listeningFrom = Infinity;
  /** @type {{packet: Packet, taken: number, spoilt: boolean} | null} */
  arriving = null;
  /** @type {Carrier | null} */
  carrier = null;

  /** @param {import('../chip/chip.mjs').Chip} chip @param {import('./air.mjs').Air} air */
  constructor(chip, wires, air) {
    this.chip = chip;
    this.air = air;
    let address = -1; // the first byte after chip select; its top bit means a write
    chip.pins.watch(wires.select, () => { address = -1; });
    chip.pins.watch(wires.reset, () => chip.pins.level(wires.reset) && this.reset());
    attachSpi(chip, wires, (byte) => {
      if (address < 0 || chip.pins.level(wires.reset)) return (address = byte), 0;
      const [register, writing] = [address & 0x7f, address & 0x80];
      if (register !== FIFO) address = writing | ((register + 1) & 0x7f);
      this.listen();
      return writing ? (this.write(register, byte), 0) : this.read(register);
    });
  }

  get bitNs() { return 1e9 / this.registers.bitRate; }

  reset() {
    this.enter(STANDBY);
    this.clearFifo();
    this.registers = new Registers();
  }

  read(register) {
    const { fifo, mode, registers, chip: { now } } = this;
    const ready = now >= this.readyAt;
    const flags = (...bits) => bits.reduce((byte, bit) => (byte << 1) | Number(Boolean(bit)), 0);
    if (register === FIFO) {
      const byte = fifo.shift() ?? 0;
      if (!fifo.length) this.emptied();
      return byte;
    }
    if (register === FLAGS_1) {
      const [receiving, sending, locked] = [mode === RECEIVE, mode === SEND, mode >= SYNTHESISER];
      return flags(ready, ready && receiving, ready && sending, ready && locked, 0, 0, 0, this.arriving || this.payloadReady);
    }
    if (register === FLAGS_2) {
      const sent = now + DELAY_NS >= (this.carrier?.packet?.end ?? Infinity);
      const [full, level] = [fifo.length === FIFO_BYTES, fifo.length > registers.threshold];
      return flags(full, fifo.length, level, this.overrun, sent, this.payloadReady, this.payloadReady, 0);
    }
    if (register === RSSI && mode === RECEIVE && ready) {
      const others = this.air.within(registers.heardChannel, now, now).filter(({ sender }) => sender !== this);
      registers.bytes[RSSI] = -2 * (others.length ? SIGNAL_DBM : NOISE_DBM);
    }
    return registers.bytes[register];
  }

  write(register, byte) {
    const [OVERRUN, RESTART] = [0x10, 0x04];
    if (register === FIFO) this.push(byte);
    else if (register === FLAGS_2) {
      if (byte & OVERRUN) this.clearFifo();
    } else if (![VERSION, RSSI_CONFIG, RSSI, FLAGS_1].includes(register)) {
      this.registers.bytes[register] = register === PACKET_2 ? byte & ~RESTART : byte;
    }
    if (register === MODE) this.enter((byte >> 2) & 7);
    if (register === PACKET_2 && byte & RESTART) this.restart(RECEIVER_WAKING_BITS);
    if (register === MODE || register === FIFO) this.send();
  }

  push(byte) {
    if (this.fifo.length < FIFO_BYTES) this.fifo.push(byte);
    else this.overrun = true;
  }

  clearFifo() {
    [this.fifo, this.overrun] = [[], false];
    if (this.arriving) this.arriving.spoilt = true;
    this.emptied();
  }

  emptied() {
    if (this.payloadReady && this.registers.restartsByItself) {
      this.restart(this.registers.restartBits + RECEIVER_WAKING_BITS);
    }
    this.payloadReady = false;
  }

  restart(bits) {
    this.arriving = null;
    if (this.mode === RECEIVE) this.listeningFrom = Math.max(this.readyAt, this.chip.now + bits * this.bitNs);
  }

  enter(mode) {
    const { mode: old, chip: { now } } = this;
    if (mode === old) return;
    // What was received, even in part, stays in the FIFO on the way to standby.
    if (old === SEND || mode === RECEIVE || (old === RECEIVE && mode === SEND)) this.clearFifo();
    if (this.carrier) this.carrier.until = now + DELAY_NS;
    [this.mode, this.carrier, this.arriving, this.listeningFrom] = [mode, null, null, Infinity];
    this.readyAt = now + (old === SLEEP ? OSCILLATOR_NS : 0) + (mode >= SYNTHESISER ? SYNTHESISER_NS : 0);
    if (mode >= SEND) this.registers.refuseWhatIsNotModelled();
    if (mode === RECEIVE) this.listeningFrom = this.readyAt += RECEIVER_WAKING_BITS * this.bitNs;
    if (mode === SEND) {
      // The carrier is on until this mode is left, with or without a packet.
      this.readyAt += RAMP_NS;
      this.carrier = { ...this.registers.sentChannel, sender: this, from: this.readyAt + DELAY_NS, until: Infinity };
      this.air.add(this.carrier);
    }
  }

  /** The FIFO's first byte is taken for the length, whatever left it there. */
  send() {
    const { carrier, registers, fifo, bitNs } = this;
    if (!carrier || carrier.packet || fifo.length < registers.bytesToStart) return;
    const size = 1 + fifo[0];
    const whole = fifo.length >= size && registers.sendsClearly;
    const byteNs = (registers.manchester ? 16 : 8) * bitNs;
    const syncAt = Math.max(carrier.from, this.chip.now + DELAY_NS) + 8 * registers.preambleBytes * bitNs;
    const dataAt = syncAt + 8 * registers.sync.length * bitNs;
    const end = dataAt + (size + registers.crcBytes) * byteNs;
    const { bitRate, format } = registers;
    carrier.packet = { syncAt, dataAt, end, byteNs, bitRate, format, whole, bytes: fifo.splice(0, size) };
    this.air.counts.sent++;
  }

  /** Catches up with the air. */
  listen() {
    const { registers, air, chip: { now } } = this;
    while (this.listeningFrom < now && (this.arriving ??= this.nextPacket(now))) {
      const { arriving } = this, { packet } = arriving;
      const until = Math.min(now, packet.end);
      const heard = air.within(registers.heardChannel, packet.dataAt, until);
      const clear = heard.length === 1 && heard[0].packet === packet && heard[0].until >= until;
      const good = clear && packet.whole && !arriving.spoilt;
      const due = Math.min(1 + packet.bytes[0], Math.floor((until + 1 - packet.dataAt) / packet.byteNs));
      for (; arriving.taken < due; arriving.taken++) {
        this.push((packet.bytes[arriving.taken] ?? 0) ^ (good || !arriving.taken ? 0 : 0x55));
      }
      if (now < packet.end) return;
      this.arriving = null;
      this.payloadReady = good || registers.keepsBadPackets;
      this.listeningFrom = this.payloadReady ? Infinity : packet.end; // deaf until it is read
      if (!this.payloadReady) this.clearFifo();
      if (good) air.counts.received++;
      else if (heard.length > 1) air.counts.collided++;
    }
  }

  /** The first packet whose preamble and sync word came through, on settings that suit ours. */
  nextPacket(now) {
    const { registers, air } = this, channel = registers.heardChannel;
    for (const { packet, hertz, reach, from, until } of air.within(channel, this.listeningFrom, now)) {
      if (!packet || packet.dataAt > Math.min(now, until)) continue;
      const lockFrom = packet.syncAt - PREAMBLE_BITS_NEEDED * this.bitNs;
      const suits = packet.format === registers.format && packet.bytes[0] <= registers.longestPayload
        && Math.abs(hertz - channel.hertz) + reach <= channel.reach
        && Math.abs(packet.bitRate / registers.bitRate - 1) <= BIT_RATE_TOLERANCE;
      if (!suits || lockFrom < Math.max(from, this.listeningFrom)) continue;
      if (air.within(channel, lockFrom, packet.dataAt).length === 1) return { packet, taken: 0, spoilt: false };
      air.counts.collided++;
      this.listeningFrom = packet.dataAt;
    }
    return null;
  }
}
