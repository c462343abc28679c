//! The micro:bit v2: an nRF52833.

use cortex_m::peripheral::{DCB, SCB};
pub use nrf52833_pac as pac;
use pac::{Interrupt, Peripherals, interrupt};

pub const NAME: &str = "microbit-v2";
pub const INTERRUPT: Interrupt = Interrupt::UARTE0_UART0;

/// This holds 700 ms of input, which is more than twice the longest search.
pub const QUEUE_LENGTH: usize = 8192;

/// The first pin is on port 0, and the second on port 1.
const TX_PIN: usize = 6;
const RX_PIN: usize = 8;

/// In `UICR.APPROTECT` and `APPROTECT.DISABLE`, this value leaves the debug port open.
const DEBUG_PORT_OPEN: u32 = 0x5a;
/// `APPROTECT.DISABLE`, which is newer than the PAC.
const APPROTECT_DISABLE: *mut u32 = 0x4000_0558 as _;

/// Connects the UART to its pins, and lets a probe reach the chip.
pub fn prepare(peripherals: &Peripherals) {
    keep_debug_port_open(peripherals);
    let Peripherals { P0: port_0, P1: port_1, UART0: uart, .. } = peripherals;
    // A line that sends nothing is high.
    port_0.outset.write(|w| w.pin6().set());
    port_0.pin_cnf[TX_PIN].write(|w| w.dir().output());
    port_1.pin_cnf[RX_PIN].write(|w| w.input().connect().pull().pullup());
    // SAFETY: both take 32 times the port plus the pin. The top bit is clear, which connects it.
    unsafe {
        uart.psel.txd.write(|w| w.bits(TX_PIN as u32));
        uart.psel.rxd.write(|w| w.bits(32 + RX_PIN as u32));
    }
}

/// From build code B on, the chip locks its debug port unless the flash and the firmware both
/// say otherwise. A probe could then not read the log. On older chips, this value would lock it.
fn keep_debug_port_open(peripherals: &Peripherals) {
    // The UICR is a page of flash for settings, and the NVMC is what writes to the flash.
    let Peripherals { FICR: ficr, NVMC: nvmc, UICR: uicr, .. } = peripherals;
    // The variant is four letters, such as `AAB0`, and the third is the build code.
    let build_code = (ficr.info.variant.read().bits() >> 8) as u8;
    if build_code < b'B' {
        return;
    }
    let is_erased = uicr.approtect.read().bits() == u32::MAX;
    if is_erased {
        nvmc.config.write(|w| w.wen().wen());
        while nvmc.ready.read().ready().is_busy() {}
        // SAFETY: the word is erased, and this is one of its two documented values.
        uicr.approtect.write(|w| unsafe { w.bits(DEBUG_PORT_OPEN) });
        while nvmc.ready.read().ready().is_busy() {}
        nvmc.config.write(|w| w.wen().ren());
        // The chip reads the word only at a reset. For a probe that is attached, the port stays
        // open until then, and probe-rs would report a reset as a crash.
        if !DCB::is_debugger_attached() {
            SCB::sys_reset();
        }
    }
    // SAFETY: chips with this build code have the register.
    unsafe { APPROTECT_DISABLE.write_volatile(DEBUG_PORT_OPEN) };
}

#[interrupt]
fn UARTE0_UART0() {
    crate::uart::on_interrupt::<super::Serial>();
}
