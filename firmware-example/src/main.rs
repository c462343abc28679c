//! Answers Dungeon Master cases over a dev board's USB serial port.

#![no_std]
#![no_main]

mod board;
mod fault;
#[cfg(feature = "forbid-panics")]
mod forbid_panics;
#[cfg(feature = "uart")]
mod uart;
#[cfg(feature = "usb")]
mod usb;

#[cfg(not(feature = "forbid-panics"))]
use defmt_rtt as _;
use dungeon_core::Dungeon;

defmt::timestamp!("{=u32:us}", board::microseconds());

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` gives this as `&'static mut`. It is in `.bss`, and never on the stack.
    static mut DUNGEON: Dungeon = Dungeon::new();

    if let Some(mut port) = board::open() {
        defmt::info!("serving on {=str}", board::NAME);
        let ended = board::serve(&mut port, DUNGEON);
        defmt::error!("the serve loop ended: {}", ended);
    }
    fault::reset()
}
