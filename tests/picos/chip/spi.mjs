// A device on one of the chip's two SPI buses.
import { SPI } from './pins.mjs';

/**
 * @param {import('./chip.mjs').Chip} chip
 * @param {{clock: number, data: number, select: number}} wires
 * @param {(byte: number) => number} exchange
 */
export function attachSpi({ mcu, clock, pins }, wires, exchange) {
  const spi = mcu.spi[(wires.clock >> 3) & 1];
  let reply = 0;
  // Each byte takes its bus time: completing at once overruns the receive FIFO and hangs DMA.
  const sent = clock.createAlarm(() => spi.completeTransmit(reply));
  spi.onTransmit = (byte) => {
    const wired = pins.serves(wires.clock, SPI) && pins.serves(wires.data, SPI);
    reply = wired && !pins.level(wires.select) ? exchange(byte) : 0;
    sent.schedule(8e9 / spi.clockFrequency);
  };
}
