// A device that is only written to, on one of the chip's two I2C buses, with its pull-ups.
import { CYCLE_NS } from './chip.mjs';
import { I2C } from './pins.mjs';

/**
 * @param {import('./chip.mjs').Chip} chip
 * @param {{sda: number, scl: number, address: number}} wires
 * @param {{begin(): void, write(byte: number): void}} device
 */
export function attachI2c({ mcu, clock, pins }, wires, device) {
  const bus = mcu.i2c[(wires.sda >> 1) & 1];
  let finish = () => {};
  const done = clock.createAlarm(() => finish());
  const afterAByte = (then) => {
    finish = then;
    done.schedule(9 * (bus.sclHighPeriod + bus.sclLowPeriod) * CYCLE_NS);
  };
  bus.onConnect = (address) => {
    const ours = address === wires.address && pins.serves(wires.sda, I2C) && pins.serves(wires.scl, I2C);
    if (ours) device.begin();
    afterAByte(() => bus.completeConnect(ours));
  };
  bus.onWriteByte = (byte) => afterAByte(() => {
    device.write(byte);
    bus.completeWrite(true);
  });
  answerProbes(pins, wires);
}

/** The RP2040 can't send an address alone, so CircuitPython probes by working the pins itself. */
function answerProbes(pins, { sda, scl, address }) {
  let [clockHigh, dataHigh, bits, heard] = [true, true, Infinity, 0];
  pins.drive(sda, true);
  pins.drive(scl, true);
  pins.watch(sda, () => {
    if (clockHigh && dataHigh && !pins.level(sda)) [bits, heard] = [0, 0]; // a start
    dataHigh = pins.level(sda);
  });
  pins.watch(scl, () => {
    if (pins.level(scl) === clockHigh) return;
    clockHigh = !clockHigh;
    if (clockHigh) [bits, heard] = [bits + 1, (heard << 1) | Number(pins.level(sda))];
    else pins.drive(sda, !(bits === 8 && heard >> 1 === address));
    dataHigh = pins.level(sda);
  });
}
