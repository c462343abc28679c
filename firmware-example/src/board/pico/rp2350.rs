//! The Pico 2: an RP2350, on the first of its Arm cores.

use hal::block::ImageDef;
use hal::clocks::ClocksManager;
use hal::pac::RESETS;
pub use hal::pac::TIMER0 as Timer;
pub use rp235x_hal as hal;

pub const NAME: &str = "pico2";

/// Tells the boot ROM that the flash holds a program, and for which kind of core.
#[unsafe(link_section = ".start_block")]
#[used]
static START_BLOCK: ImageDef = ImageDef::secure_exe();

/// Starts the timer for the log.
pub fn prepare(timer: Timer, resets: &mut RESETS, clocks: &ClocksManager) {
    hal::Timer::new_timer0(timer, resets, clocks);
}
