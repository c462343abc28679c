// The two chips from power-on to their next reset, with the parts that their emulators lack.

import { readFileSync } from "node:fs";

import * as rp2040js from "rp2040js";
import * as rp2350js from "rp2350js";

const FLASH = 0x10000000;
const HARD_FAULT = 3;
/** Writing this register of the core resets the chip. */
const AIRCR = 0xd0c;
/** The RP2040's register that holds blocks in reset, and two that it holds at power-on. */
const [RESETS, IO_BANK0, PADS_BANK0] = [0x4000c000, 1 << 5, 1 << 8];
/** A register of the USB controller, and two of its bits. */
const [SIE_STATUS, LINE_IS_IDLE, CONNECTED] = [0x50, 1 << 2, 1 << 16];

/**
 * @typedef {object} Chip
 * @property {rp2040js.RP2040 | rp2350js.RP2350} bus
 * @property {{ PC: number, waiting: boolean, executeInstruction(): number }} core
 * @property {Uint32Array} registers
 * @property {{ nanosToNextAlarm: number, tick(nanoseconds: number): void }} clock
 * @property {rp2040js.USBCDC | rp2350js.USBCDC} serial The host's end of the USB serial port.
 * @property {() => boolean} hasInterrupt Whether a core that sleeps has to wake.
 */

/**
 * Erratum RP2040-E5. The emulated chip is a B1, which behind a busy hub hears nothing after a bus
 * reset, unless the firmware has forced it to connect.
 * @param {rp2040js.RP2040} bus
 */
function addBusyHub({ usbCtrl: usb }) {
  const [read, enumerate] = [usb.readUint32.bind(usb), usb.onResetReceived];
  // The emulator would end the bus reset only after the firmware has handled it.
  usb.readUint32 = (offset) => read(offset) | (offset === SIE_STATUS ? LINE_IS_IDLE : 0);
  usb.onResetReceived = () => read(SIE_STATUS) & CONNECTED && enumerate?.();
}

/** @type {Record<string, (uf2: string, onReset: () => void) => Chip>} */
export const CHIPS = {
  // rp2350js has this chip too, but gets `add Rd, pc` and the carry of some instructions wrong.
  RP2040(uf2, onReset) {
    const { rp2040: bus, clock } = new rp2040js.Simulator();
    const { core, ppb } = bus;
    bus.logger = new rp2040js.ConsoleLogger(rp2040js.LogLevel.Error, true);
    const blocks = readFileSync(uf2);
    for (let at = 0; at < blocks.length; at += 512) {
      const page = blocks.subarray(at + 32, at + 32 + blocks.readUInt32LE(at + 16));
      bus.flash.set(page, blocks.readUInt32LE(at + 12) - FLASH);
    }
    // There is no boot ROM, so this starts boot2 as the ROM would.
    Object.assign(core, { PC: FLASH, SP: 0x20041f00, LR: 0 });
    bus.writeUint32(RESETS, IO_BANK0 | PADS_BANK0);
    bus.onBreak = () => {
      core.PC -= 2;
      core.exceptionEntry(HARD_FAULT);
    };
    const write = ppb.writeUint32.bind(ppb);
    ppb.writeUint32 = (offset, value) => (offset === AIRCR ? onReset() : write(offset, value));
    const serial = new rp2040js.USBCDC(bus.usbCtrl);
    addBusyHub(bus);
    const hasInterrupt = () => core.checkForInterrupts();
    return { bus, core, registers: core.registers, clock, serial, hasInterrupt };
  },

  RP235x(uf2, onReset) {
    const bus = new rp2350js.RP2350({ coreArch: "arm", loadFirmware: uf2 });
    const core = bus.armCore0;
    const ppb = /** @type {rp2350js.RPPPB2350} */ (bus.ppb);
    // Both packages have the same levels, and only one exports them.
    bus.logger = new rp2040js.ConsoleLogger(rp2040js.LogLevel.Error, true);
    core.onBreak = () => (core.pendingFault = rp2350js.Fault.UsageFault);
    const write = ppb.writeUint32ViaCore.bind(ppb);
    ppb.writeUint32ViaCore = (offset, value, number) =>
      offset === 0xe000 + AIRCR ? onReset() : write(offset, value, number);
    // A real core also wakes for an interrupt that it has masked.
    const { nvicPending, nvicEnabled } = ppb.coreState[0];
    const hasInterrupt = () => (nvicPending[0] & nvicEnabled[0]) !== 0;
    const serial = new rp2350js.USBCDC(bus.usbCtrl);
    return { bus, core, registers: core.regs.r, clock: bus.clock, serial, hasInterrupt };
  },
};
