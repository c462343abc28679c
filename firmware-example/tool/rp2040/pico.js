// A Raspberry Pi Pico from power-on to its next reset, and the USB host that it is plugged into.

import {
  ConsoleLogger,
  DataDirection,
  LogLevel,
  SetupRecipient,
  SetupType,
  Simulator,
  USBCDC,
  createSetupPacket,
} from "rp2040js";

const FLASH = 0x10000000;
const NANOSECONDS_PER_CYCLE = 8;
const HARD_FAULT = 3;
/** Writing this register resets the chip. */
const AIRCR = 0xd0c;
/** The firmware reads this USB register each time that it polls. */
const INTS = 0x98;
const SET_CONTROL_LINE_STATE = 0x22;
const BUFFER_AVAILABLE = 1 << 10;

export class Pico {
  /** The address at which the core halts, if any. */
  breakpoint = -1;
  wantsReset = false;
  /** The most cycles that the firmware has run between two polls of USB. */
  longestPause = 0;
  #pause = 0;
  #isConnected = false;
  #isOpen = true;
  /** @type {(() => void)[]} Transfers that wait until the host is ready for them. */
  #held = [];

  /**
   * @param {Buffer} uf2 The image.
   * @param {(bytes: Uint8Array) => void} onOutput Gets what the board sends.
   */
  constructor(uf2, onOutput) {
    const { rp2040: chip, clock } = new Simulator();
    this.chip = chip;
    this.clock = clock;
    chip.logger = new ConsoleLogger(LogLevel.Error, true);
    for (let at = 0; at < uf2.length; at += 512) {
      const page = uf2.subarray(at + 32, at + 32 + uf2.readUInt32LE(at + 16));
      chip.flash.set(page, uf2.readUInt32LE(at + 12) - FLASH);
    }
    // There is no boot ROM, so this starts boot2 as the ROM would.
    Object.assign(chip.core, { PC: FLASH, SP: 0x20041f00, LR: 0 });
    this.#addFaultsAndReset();
    this.serial = new USBCDC(chip.usbCtrl);
    this.serial.onSerialData = onOutput;
    this.#addFlowControl();
  }

  /** rp2040js has neither of these. */
  #addFaultsAndReset() {
    const { core, ppb } = this.chip;
    this.chip.onBreak = () => {
      core.PC -= 2;
      core.exceptionEntry(HARD_FAULT);
    };
    const write = ppb.writeUint32.bind(ppb);
    ppb.writeUint32 = (offset, value) => {
      this.wantsReset ||= offset === AIRCR;
      write(offset, value);
    };
  }

  #addFlowControl() {
    const usb = this.chip.usbCtrl;
    // usb-device offers its OUT buffer before enumeration, when USBCDC would ignore it.
    const onRead = usb.onEndpointRead;
    usb.onEndpointRead = (endpoint, size) =>
      this.#when(this.#isConnected, () => onRead?.(endpoint, size));
    this.serial.onDeviceConnected = () => {
      this.#isConnected = true;
      this.#release();
    };
    // A host does not fetch data from a port that is closed.
    const update = usb.DPRAMUpdated.bind(usb);
    usb.DPRAMUpdated = (offset, value) => {
      const isDataIn = offset >= 0x88 && offset < 0x100 && offset % 8 === 0;
      const waits = isDataIn && value & BUFFER_AVAILABLE && !this.#isOpen;
      this.#when(!waits, () => update(offset, value));
    };
    const read = usb.readUint32.bind(usb);
    usb.readUint32 = (offset) => {
      if (offset === INTS) {
        this.longestPause = Math.max(this.longestPause, this.#pause);
        this.#pause = 0;
      }
      return read(offset);
    };
  }

  /**
   * @param {boolean} isReady
   * @param {() => void} transfer
   */
  #when(isReady, transfer) {
    if (isReady) transfer();
    else this.#held.push(transfer);
  }

  #release() {
    this.#held.splice(0).forEach((transfer) => transfer());
  }

  /**
   * Opens or closes the port, as a program on the host does.
   * @param {boolean} isOpen
   */
  setOpen(isOpen) {
    this.#isOpen = isOpen;
    const request = createSetupPacket({
      dataDirection: DataDirection.HostToDevice,
      type: SetupType.Class,
      recipient: SetupRecipient.Interface,
      bRequest: SET_CONTROL_LINE_STATE,
      wValue: isOpen ? 3 : 0,
      wIndex: 0,
      wLength: 0,
    });
    this.chip.usbCtrl.sendSetupPacket(request);
    if (isOpen) this.#release();
  }

  /**
   * Sends as much as there is room for, and gives the rest.
   * @param {Buffer} bytes
   * @returns {Buffer}
   */
  send(bytes) {
    let count = 0;
    while (this.#isConnected && count < bytes.length && !this.serial.txFIFO.full) {
      this.serial.sendSerialByte(bytes[count++]);
    }
    return bytes.subarray(count);
  }

  /** @returns {boolean} */
  get isHalted() {
    return this.chip.core.PC === this.breakpoint;
  }

  /**
   * Runs for a short time.
   * @returns {boolean} Whether it has more to do without help from outside.
   */
  run() {
    const { core } = this.chip;
    for (let left = 20000; left > 0 && !this.wantsReset; left--) {
      if (this.isHalted) return false;
      if (core.waiting && core.checkForInterrupts()) core.waiting = false;
      if (core.waiting) {
        const wait = this.clock.nanosToNextAlarm;
        // The timers of unused peripherals tick for ever. USB's alarms are all this near.
        if (wait === 0 || wait > 20e6) return false;
        this.clock.tick(wait);
      } else {
        const cycles = core.executeInstruction();
        this.#pause += cycles;
        this.clock.tick(cycles * NANOSECONDS_PER_CYCLE);
      }
    }
    return true;
  }
}
