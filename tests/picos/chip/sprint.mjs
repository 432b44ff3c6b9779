// A fast lane beside rp2040js's interpreter: the common Thumb instructions, when they touch only
// memory, the timer or the divider, with the same results and cycle counts. It stops before
// anything else, and rp2040js then carries out that one instruction.
const RAM = 0x20000000;
const FLASH = 0x10000000;
const TIMER = 0x40054000;
const SIO = 0xd0000000 | 0, DIVIDER = SIO + 0x60;
const I2C_0_STATUS = 0x40044034, I2C_1_STATUS = 0x40048034;
const SP = 13, LR = 14, PC = 15;
const ADD = 1, SUBTRACT = 2;
// In the order of their opcodes. The eighth is a signed load of 16 bits.
const STORE_32 = 3, STORE_16 = 4, STORE_8 = 5;
const LOAD_SIGNED_8 = 6, LOAD_32 = 7, LOAD_16 = 8, LOAD_8 = 9;

export class Sprinter {
  constructor(mcu, cycleNanos, romStops) {
    this.clock = mcu.clock;
    this.cycleNanos = cycleNanos;
    this.timer = mcu.findPeripheral(TIMER);
    this.mcu = mcu;
    this.core = mcu.core;
    this.registers = new Int32Array(mcu.core.registers.buffer);
    this.ram = mcu.sramView;
    this.flash = mcu.flashView;
    this.rom = new DataView(mcu.bootrom.buffer);
    this.stopA = romStops[0];
    this.stopB = romStops[1];
  }

  readTimer(offset, cyclesAhead) {
    const { clock } = this, nanos = clock.nanosCounter;
    clock.nanosCounter += cyclesAhead * this.cycleNanos;
    const value = this.timer.readUint32(offset);
    clock.nanosCounter = nanos;
    return value;
  }

  /** Runs until `budget` cycles have passed or a rare instruction is next. Returns the cycles. */
  run(budget) {
    const { core, registers: r, ram, flash, rom, stopA, stopB } = this;
    const ramEnd = 264 * 1024 - 3;
    // The sign of `nz` is flag N, and `z` is 0 when flag Z is set.
    let nz = core.N ? -1 : 0, z = core.Z ? 0 : 1, c = core.C ? 1 : 0, v = core.V ? 1 : 0;
    let pc = r[PC], cycles = 0;
    running: while (cycles < budget) {
      let op;
      const at = pc & ~1; // rp2040js leaves the low bit set on entering an interrupt
      if (pc >>> 21 === FLASH >>> 21) op = flash.getUint16(at - FLASH, true);
      else if (pc >= RAM && pc < RAM + ramEnd) op = ram.getUint16(at - RAM, true);
      else if (pc >>> 14 === 0 && pc !== stopA && pc !== stopB) op = rom.getUint16(at, true);
      else break;
      const low = op & 7, mid = (op >> 3) & 7, high = (op >> 8) & 7, imm5 = (op >> 6) & 31;
      // An instruction that adds, subtracts or moves memory says here what is left to do.
      let job = 0, a = 0, b = 0, to = low;
      switch (op >> 11) {
        case 0: // LSLS
          a = r[mid];
          if (imm5) c = (a >>> (32 - imm5)) & 1;
          r[low] = nz = z = a << imm5;
          break;
        case 1: // LSRS
          a = r[mid];
          c = (a >>> (imm5 - 1)) & 1;
          r[low] = nz = z = imm5 ? (a >>> imm5) | 0 : 0;
          break;
        case 2: // ASRS
          a = r[mid];
          c = (a >>> (imm5 - 1)) & 1;
          r[low] = nz = z = a >> (imm5 || 31);
          break;
        case 3: // ADDS, SUBS
          a = r[mid];
          b = op & 0x400 ? imm5 & 7 : r[imm5 & 7];
          job = op & 0x200 ? SUBTRACT : ADD;
          break;
        case 4: r[high] = nz = z = op & 255; break; // MOVS
        case 5: job = SUBTRACT; a = r[high]; b = op & 255; to = -1; break; // CMP
        case 6: job = ADD; a = r[high]; b = op & 255; to = high; break;
        case 7: job = SUBTRACT; a = r[high]; b = op & 255; to = high; break;
        case 8:
          if (op & 0x400) { // ADD, CMP, MOV and BX on any register
            const from = (op >> 3) & 15, kind = high & 3;
            to = ((op >> 4) & 8) | low;
            if (from === PC) break running;
            if (kind === 3) {
              if (low || r[from] < 0) break running; // a return from an exception
              a = r[from] & ~1;
              if (op & 0x80) r[LR] = (pc + 2) | 1;
              pc = a - 2;
              cycles++;
            } else if (to === PC && kind === 2) {
              pc = (r[from] & ~1) - 2;
              cycles++;
            } else if (to === PC || to === SP) break running;
            else if (kind === 1) { job = SUBTRACT; a = r[to]; b = r[from]; to = -1; }
            else r[to] = kind ? r[from] : r[to] + r[from];
            break;
          }
          a = r[low];
          b = r[mid];
          switch (imm5 & 15) {
            case 0: r[low] = nz = z = a & b; break;
            case 1: r[low] = nz = z = a ^ b; break;
            case 2:
              if ((b &= 255) > 31) break running;
              if (b) c = (a >>> (32 - b)) & 1;
              r[low] = nz = z = a << b;
              break;
            case 3:
              if ((b &= 255) > 31) break running;
              c = (a >>> (b - 1)) & 1;
              r[low] = nz = z = (a >>> b) | 0;
              break;
            case 4:
              if ((b &= 255) > 31) break running;
              c = (a >>> (b - 1)) & 1;
              r[low] = nz = z = a >> b;
              break;
            case 8: nz = z = a & b; break;
            case 9: job = SUBTRACT; a = 0; break;
            case 10: job = SUBTRACT; to = -1; break;
            case 12: r[low] = nz = z = a | b; break;
            case 13: r[low] = nz = z = Math.imul(a, b); break;
            case 14: r[low] = nz = z = a & ~b; break;
            case 15: r[low] = nz = z = ~b; break;
            default: break running;
          }
          break;
        case 9: job = LOAD_32; a = ((pc + 4) & ~3) + ((op & 255) << 2); to = high; break;
        case 10: case 11: job = (op >> 9) - 0x28 + STORE_32; a = (r[mid] + r[imm5 & 7]) | 0; break;
        case 12: job = STORE_32; a = (r[mid] + (imm5 << 2)) | 0; break;
        case 13: job = LOAD_32; a = (r[mid] + (imm5 << 2)) | 0; break;
        case 14: job = STORE_8; a = (r[mid] + imm5) | 0; break;
        case 15: job = LOAD_8; a = (r[mid] + imm5) | 0; break;
        case 16: job = STORE_16; a = (r[mid] + (imm5 << 1)) | 0; break;
        case 17: job = LOAD_16; a = (r[mid] + (imm5 << 1)) | 0; break;
        case 18: job = STORE_32; a = (r[SP] + ((op & 255) << 2)) | 0; to = high; break;
        case 19: job = LOAD_32; a = (r[SP] + ((op & 255) << 2)) | 0; to = high; break;
        case 20: r[high] = (pc & ~3) + 4 + ((op & 255) << 2); break;
        case 21: r[high] = r[SP] + ((op & 255) << 2); break;
        case 22: case 23:
          a = (r[SP] - RAM) | 0;
          if (op >> 8 === 0xb0) r[SP] += (op & 0x80 ? -4 : 4) * (op & 127);
          else if (op >> 8 === 0xb2) { // SXTH, SXTB, UXTH, UXTB
            b = op & 0x40 ? 24 : 16;
            r[low] = op & 0x80 ? (r[mid] << b) >>> b : (r[mid] << b) >> b;
          } else if (a < 36 || a > ramEnd - 36) break running;
          else if (op >> 9 === 0x5a) { // PUSH
            if (op & 256) ram.setInt32(a -= 4, r[LR], true);
            for (let i = 7; i >= 0; i--) {
              if (op & (1 << i)) { ram.setInt32(a -= 4, r[i], true); cycles++; }
            }
            r[SP] = a + RAM;
          } else if (op >> 9 === 0x5e) { // POP
            if (op & 256 && core.IPSR) break running; // perhaps a return from an exception
            for (let i = 0; i < 8; i++) {
              if (op & (1 << i)) { r[i] = ram.getInt32(a, true); a += 4; cycles++; }
            }
            if (op & 256) { pc = (ram.getInt32(a, true) & ~1) - 2; a += 4; cycles += 2; }
            r[SP] = a + RAM;
          } else break running;
          break;
        case 24: case 25: // STMIA, LDMIA
          a = (r[high] - RAM) | 0;
          if (a < 0 || a > ramEnd - 36 || a & 3) break running;
          for (let i = 0; i < 8; i++) {
            if (!(op & (1 << i))) continue;
            if (op & 0x800) r[i] = ram.getInt32(a, true);
            else ram.setInt32(a, r[i], true);
            a += 4;
            cycles++;
          }
          if (!(op & (1 << high))) r[high] = a + RAM;
          break;
        case 26: case 27: // B, on a condition
          switch ((op >> 9) & 7) {
            case 0: a = z === 0 ? 1 : 0; break;
            case 1: a = c; break;
            case 2: a = nz >>> 31; break;
            case 3: a = v; break;
            case 4: a = z === 0 ? 0 : c; break;
            case 5: a = (nz >>> 31) ^ v ^ 1; break;
            case 6: a = z === 0 ? 0 : (nz >>> 31) ^ v ^ 1; break;
            default: break running;
          }
          if (a !== (high & 1)) { pc += ((op << 24) >> 23) + 2; cycles++; }
          break;
        case 28: pc += ((op << 21) >> 20) + 2; cycles++; break; // B
        case 30: // BL
          if (pc < FLASH) b = rom.getUint16(at + 2, true);
          else b = pc < RAM ? flash.getUint16(at + 2 - FLASH, true) : ram.getUint16(at + 2 - RAM, true);
          if (b >> 11 !== 31) break running;
          r[LR] = (pc + 4) | 1;
          pc += (((op << 21) >> 9) | ((b & 0x7ff) << 1)) + 2;
          cycles += 2;
          break;
        default: break running;
      }
      if (job === SUBTRACT) {
        nz = z = (a - b) | 0;
        c = a >>> 0 >= b >>> 0 ? 1 : 0;
        v = ((a ^ b) & (a ^ z)) >>> 31;
        if (to >= 0) r[to] = z;
      } else if (job === ADD) {
        r[to] = nz = z = (a + b) | 0;
        c = z >>> 0 < a >>> 0 ? 1 : 0;
        v = (~(a ^ b) & (a ^ z)) >>> 31;
      } else if (job === LOAD_32 && (a & ~0x3c) === TIMER) { // a loop that waits does little else
        r[to] = this.readTimer(a - TIMER, cycles);
        cycles += 3;
      } else if (job === LOAD_32 && (a === I2C_0_STATUS || a === I2C_1_STATUS)) {
        r[to] = this.mcu.readUint32(a);
        cycles += 3;
      } else if ((a & ~0x1c) === DIVIDER && (job === LOAD_32 || job === STORE_32)) {
        if (job === LOAD_32) r[to] = this.mcu.sio.readUint32(a - SIO);
        else this.mcu.sio.writeUint32(a - SIO, r[to] >>> 0);
      } else if (job) {
        let memory = ram;
        if (a >= RAM && a < RAM + ramEnd) a -= RAM;
        else if (job > STORE_8 && a >>> 21 === FLASH >>> 21) { memory = flash; a -= FLASH; }
        else if (job > STORE_8 && a >= 0 && a < 0x3ffc) memory = rom;
        else break;
        switch (job) {
          case STORE_32: memory.setInt32(a, r[to], true); break;
          case STORE_16: memory.setInt16(a, r[to], true); break;
          case STORE_8: memory.setInt8(a, r[to]); break;
          case LOAD_SIGNED_8: r[to] = memory.getInt8(a); break;
          case LOAD_32: if (a & 3) break running; r[to] = memory.getInt32(a, true); break;
          case LOAD_16: r[to] = memory.getUint16(a, true); break;
          case LOAD_8: r[to] = memory.getUint8(a); break;
          default: r[to] = memory.getInt16(a, true);
        }
        cycles++;
      }
      pc = (pc + 2) | 0;
      cycles++;
    }
    r[PC] = pc;
    core.N = nz < 0;
    core.Z = z === 0;
    core.C = c === 1;
    core.V = v === 1;
    core.cycles += cycles;
    return cycles;
  }
}
