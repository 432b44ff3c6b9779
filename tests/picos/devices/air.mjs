// The air that all radios share. All are in range of all, and none is strong enough to win a clash.
import { SLICE_NS } from '../chip/chip.mjs';

// Chips run by turns, so a signal is heard one turn late: by then every chip knows of it.
export const DELAY_NS = SLICE_NS;
const KEPT_NS = 2e9;

/**
 * @typedef {{hertz: number, reach: number}} Channel `reach` is the width on each side of the centre.
 * @typedef {{syncAt: number, dataAt: number, end: number, byteNs: number, bitRate: number,
 *   format: string, bytes: number[], whole: boolean}} Packet
 * @typedef {Channel & {sender: object, from: number, until: number, packet?: Packet}} Carrier
 */

export class Air {
  /** @type {Carrier[]} */
  carriers = [];
  counts = { sent: 0, received: 0, collided: 0 };

  /** @param {Carrier} carrier */
  add(carrier) {
    this.carriers = this.carriers.filter(({ until }) => until > carrier.from - KEPT_NS);
    this.carriers.push(carrier);
  }

  /** The carriers that reach into a channel at any time between these two. @param {Channel} channel */
  within(channel, from, until) {
    return this.carriers.filter((carrier) => carrier.from <= until && carrier.until > from
      && Math.abs(carrier.hertz - channel.hertz) < carrier.reach + channel.reach);
  }
}
