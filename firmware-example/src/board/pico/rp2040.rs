//! The first Pico: an RP2040.

use hal::clocks::ClocksManager;
use hal::pac::RESETS;
pub use hal::pac::TIMER as Timer;
pub use rp2040_hal as hal;

pub const NAME: &str = "pico";

/// Sets up the Pico's flash chip. The boot ROM checks it and runs it.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

/// Starts the timer for the log, and the blocks that USB needs on an early chip.
pub fn prepare(timer: Timer, resets: &mut RESETS, clocks: &ClocksManager) {
    hal::Timer::new(timer, resets, clocks);
    // The HAL's fix for erratum RP2040-E5 needs these blocks. It reads the chip's version, and on
    // an early chip it borrows GPIO15 for a moment after a USB reset.
    resets
        .reset()
        .modify(|_, w| w.sysinfo().clear_bit().io_bank0().clear_bit().pads_bank0().clear_bit());
    loop {
        let done = resets.reset_done().read();
        if done.sysinfo().bit() && done.io_bank0().bit() && done.pads_bank0().bit() {
            break;
        }
    }
}
