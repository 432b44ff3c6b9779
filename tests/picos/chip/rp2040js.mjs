// The emulator library, from the working directory, so that this folder can stay read-only.
import { createRequire } from 'node:module';
import path from 'node:path';

/** @type {typeof import('rp2040js')} */
const library = createRequire(path.join(process.cwd(), 'x'))('rp2040js');

export const { ConsoleLogger, GPIOPinState, LogLevel, Simulator, USBCDC } = library;
