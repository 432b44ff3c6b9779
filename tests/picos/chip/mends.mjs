// Where rp2040js differs from the chip in a way that CircuitPython notices.
import { randomInt } from 'node:crypto';

/** @typedef {import('rp2040js').RP2040} RP2040 */

const PIO_STEPS = 128; // enough to send a NeoPixel's byte, or to see a knob's edge

/** @param {RP2040} mcu @param {Buffer} uid */
export function mend(mcu, uid) {
  Object.defineProperty(mcu.qspi[1], 'inputValue', { get: () => true }); // BOOTSEL is up
  giveIdentity(mcu, uid);
  obeyResets(mcu);
  for (const pio of mcu.pio) {
    // rp2040js would run it on the computer's timers. Here it runs whenever it is told something.
    pio.run = () => {};
    afterWrites(pio, () => runPio(mcu));
  }
  // Nothing listens to a PWM's edges, and a backlight has 100,000 of them a second.
  for (const { alarmA, alarmB, alarmBottom } of mcu.pwm.channels) {
    alarmA.enable = alarmB.enable = alarmBottom.enable = false;
  }
}

/** @param {RP2040} mcu */
export function runPio(mcu) {
  for (const pio of mcu.pio) {
    const running = pio.machines.filter((machine) => machine.enabled);
    for (const machine of running) for (let step = 0; step < PIO_STEPS; step++) machine.step();
  }
}

/** @param {import('rp2040js').Peripheral} peripheral */
function afterWrites(peripheral, then) {
  const write = peripheral.writeUint32.bind(peripheral);
  peripheral.writeUint32 = (offset, value) => {
    write(offset, value);
    then(offset, value);
  };
}

/** A serial number and real entropy; rp2040js makes every chip alike. @param {RP2040} mcu */
function giveIdentity(mcu, uid) {
  const { 0x18000: ssi, 0x40060: rosc } = mcu.peripherals;
  const [readSsi, readRosc] = [ssi.readUint32.bind(ssi), rosc.readUint32.bind(rosc)];
  const [DATA, READ_UID, RANDOM_BIT] = [0x60, 0x4b, 0x1c];
  let reply = [];
  afterWrites(ssi, (offset, value) => {
    if (offset === DATA && value === READ_UID) reply = [0, 0, 0, 0, 0, ...uid];
  });
  ssi.readUint32 = (offset) => (offset === DATA && reply.length ? reply.shift() : readSsi(offset));
  rosc.readUint32 = (offset) => (offset === RANDOM_BIT ? randomInt(2) : readRosc(offset));
}

/** CircuitPython closes a UART or an I2C bus by holding it in reset. @param {RP2040} mcu */
function obeyResets(mcu) {
  const [I2C_BIT, UART_BIT] = [3, 22];
  const [UART_CONTROL, UART_AT_RESET, UART_INTERRUPTS, I2C_ENABLE] = [0x30, 0x300, 0x38, 0x6c];
  afterWrites(mcu.peripherals[0x4000c], (offset, held) => {
    for (const unit of offset === 0 ? [0, 1] : []) {
      if (held & (1 << (I2C_BIT + unit))) mcu.i2c[unit].writeUint32(I2C_ENABLE, 0);
      if (held & (1 << (UART_BIT + unit))) {
        const uart = mcu.uart[unit];
        uart['rxFIFO'].reset();
        uart['interruptStatus'] = 0;
        uart.writeUint32(UART_CONTROL, UART_AT_RESET);
        uart.writeUint32(UART_INTERRUPTS, 0);
      }
    }
  });
}
