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

pub fn start_timer(timer: Timer, resets: &mut RESETS, clocks: &ClocksManager) {
    hal::Timer::new(timer, resets, clocks);
}
