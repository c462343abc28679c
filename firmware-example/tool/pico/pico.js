// Either Pico from power-on to its next reset, and the USB host that it is plugged into.

import { DataDirection, SetupRecipient, SetupType, createSetupPacket } from "rp2040js";

import { CHIPS } from "./chips.js";

const NANOSECONDS_PER_CYCLE = 8;
const RAM = 0x20000000;
const STACK_POINTER = 13;
/** The firmware reads this USB register each time that it polls. */
const INTS = 0x98;
const SET_CONTROL_LINE_STATE = 0x22;
const BUFFER_AVAILABLE = 1 << 10;

export class Pico {
  /** The address at which the core halts, if any. */
  breakpoint = -1;
  /** @type {"running" | "reset" | "locked-up"} */
  state = "running";
  /** The most cycles that the firmware has run between two polls of USB. */
  longestPause = 0;
  #pause = 0;
  #isConnected = false;
  #isOpen = true;
  /** @type {(() => void)[]} Transfers that wait until the host is ready for them. */
  #held = [];

  /**
   * @param {string} chip Its name in `CHIPS`.
   * @param {string} uf2 The path of the image.
   * @param {(bytes: Uint8Array) => void} onOutput Gets what the board sends.
   */
  constructor(chip, uf2, onOutput) {
    this.chip = CHIPS[chip](uf2, () => (this.state = "reset"));
    this.chip.serial.onSerialData = onOutput;
    this.#addFlowControl();
  }

  #addFlowControl() {
    const usb = this.chip.bus.usbCtrl;
    // usb-device offers its OUT buffer before enumeration, when USBCDC would ignore it.
    const onRead = usb.onEndpointRead;
    usb.onEndpointRead = (endpoint, size) =>
      this.#when(this.#isConnected, () => onRead?.(endpoint, size));
    this.chip.serial.onDeviceConnected = () => {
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
    this.chip.bus.usbCtrl.sendSetupPacket(request);
    if (isOpen) this.#release();
  }

  /**
   * Sends as much as there is room for, and gives the rest.
   * @param {Buffer} bytes
   * @returns {Buffer}
   */
  send(bytes) {
    let count = 0;
    while (this.#isConnected && count < bytes.length && !this.chip.serial.txFIFO.full) {
      this.chip.serial.sendSerialByte(bytes[count++]);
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
    const { core, registers, clock, hasInterrupt } = this.chip;
    if (this.state !== "running") return false;
    for (let left = 20000; left > 0 && this.state === "running"; left--) {
      if (this.isHalted) return false;
      if (core.waiting && hasInterrupt()) core.waiting = false;
      if (core.waiting) {
        const wait = clock.nanosToNextAlarm;
        // The timers of unused peripherals tick for ever. USB's alarms are all this near.
        if (wait === 0 || wait > 20e6) return false;
        clock.tick(wait);
      } else {
        const cycles = core.executeInstruction();
        this.#pause += cycles;
        clock.tick(cycles * NANOSECONDS_PER_CYCLE);
        // A real core locks up when its stack leaves the RAM. These emulators would go on.
        if (registers[STACK_POINTER] < RAM) this.state = "locked-up";
      }
    }
    return true;
  }
}
