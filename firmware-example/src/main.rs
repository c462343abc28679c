//! Answers Dungeon Master cases over a dev board's USB serial port.

#![no_std]
#![no_main]

#[cfg_attr(feature = "microbit", path = "board/microbit.rs")]
#[cfg_attr(feature = "nucleo-f401re", path = "board/nucleo_f401re.rs")]
mod board;
mod fault;
#[cfg(feature = "forbid-panics")]
mod forbid_panics;
mod port;

#[cfg(not(feature = "forbid-panics"))]
use defmt_rtt as _;
use dungeon_core::{Dungeon, serve};

use crate::port::ReceiveQueue;

defmt::timestamp!("{=u32:us}", board::microseconds());

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` gives these as `&'static mut`. They are in `.bss`, and never on the stack.
    static mut DUNGEON: Dungeon = Dungeon::new();
    static mut RECEIVED: ReceiveQueue = ReceiveQueue::new();

    if let Some(mut port) = board::open(RECEIVED) {
        defmt::info!("serving on {=str}", board::NAME);
        let ended = serve(&mut port, DUNGEON);
        defmt::error!("the serve loop ended: {}", ended);
    }
    fault::reset()
}
