// The level on each pin: the chip's own output, or else a device's, or else the chip's pull.
import { runPio } from './mends.mjs';
import { GPIOPinState } from './rp2040js.mjs';

export const [SPI, UART, I2C, PWM] = [1, 2, 3, 4]; // what a pin can be given to

export class Pins {
  /** @type {(boolean | undefined)[]} */
  outside = [];

  /** @param {import('rp2040js').RP2040} mcu */
  constructor(mcu) {
    this.mcu = mcu;
    mcu.gpio.forEach((_, pin) => this.watch(pin, () => this.settle(pin)));
  }

  level(pin) {
    const { value } = this.mcu.gpio[pin];
    if (value === GPIOPinState.High || value === GPIOPinState.Low) return value === GPIOPinState.High;
    return this.outside[pin] ?? value === GPIOPinState.InputPullUp;
  }

  /** Holds a pin high or low from outside, or with `undefined` lets go of it. */
  drive(pin, level) {
    this.outside[pin] = level;
    this.settle(pin);
  }

  settle(pin) {
    this.mcu.gpio[pin].setInputValue(this.level(pin));
  }

  /** As `drive`, for a pin that a PIO program may be watching. */
  signal(pin, level) {
    this.drive(pin, level);
    runPio(this.mcu);
  }

  watch(pin, changed) {
    this.mcu.gpio[pin].addListener(changed);
  }

  serves(pin, role) {
    return this.mcu.gpio[pin].functionSelect === role;
  }

  /** Whether a backlight on this pin gives any light. */
  lights(pin) {
    if (!this.serves(pin, PWM)) return this.mcu.gpio[pin].value !== GPIOPinState.Low;
    return ((this.mcu.pwm.channels[(pin >> 1) & 7].cc >>> (16 * (pin & 1))) & 0xffff) > 0;
  }
}
