// What a player can press, turn or push. Each is a function of whether it is held.

const STICK_CENTRE = 2048;

/** @param {import('../chip/chip.mjs').Chip} chip @returns {Record<string, (held: boolean) => void>} */
export function attachControls(chip, { buttons = {}, buttons_to_3v3 = {}, shift_register, knob, stick = {} }) {
  const { pins, mcu: { adc } } = chip;
  /** @type {Record<string, (held: boolean) => void>} */
  const controls = {};
  for (const [wired, level] of [[buttons, false], [buttons_to_3v3, true]]) {
    for (const [name, pin] of Object.entries(wired)) {
      controls[name] = (held) => pins.drive(pin, held ? level : undefined);
    }
  }
  for (const [name, [pin, reading]] of Object.entries(stick)) {
    controls[name] = (held) => { adc.channelValues[pin - 26] = held ? reading : STICK_CENTRE; };
    controls[name](false);
  }
  return { ...controls, ...(shift_register && shifted(pins, shift_register)), ...(knob && turns(chip, knob)) };
}

/** A 74HC165: it loads while its latch is low, and shifts as its clock rises. */
function shifted(pins, { clock, data, latch, names }) {
  let [pressed, bits] = [0, 0];
  const show = (value) => pins.drive(data, Boolean((bits = value) & 1));
  pins.watch(latch, () => show(pressed));
  pins.watch(clock, () => pins.level(clock) && pins.level(latch) && show(bits >> 1));
  return Object.fromEntries(names.map((name, bit) => [name, (held) => {
    pressed = held ? pressed | (1 << bit) : pressed & ~(1 << bit);
  }]));
}

/** A click is both contacts closing, one after the other, and then opening in the same order. */
function turns({ pins, clock }, [leadsClockwise, lagsClockwise]) {
  const click = (first, second) => (held) => {
    pins.signal(first, held ? false : undefined);
    clock.createAlarm(() => pins.signal(second, held ? false : undefined)).schedule(5e6);
  };
  return {
    clockwise: click(leadsClockwise, lagsClockwise),
    anticlockwise: click(lagsClockwise, leadsClockwise),
  };
}
