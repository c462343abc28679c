//! Answers Dungeon Master cases over a dev board's USB serial port.
//!
//! ```text
//! board::open ─▶ a port ─▶ dungeon_core::serve ─▶ the parser, the search and the replies
//! ```
//!
//! `board` has all that differs between the chips. `uart` and `usb` make an `embedded_io` port of
//! what a chip has, and `fault` resets the board if anything goes wrong.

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

    // The port is borrowed, because a move would put its buffers on the stack twice.
    let mut opened = board::open();
    let port = match &mut opened {
        Ok(port) => port,
        Err(error) => {
            defmt::error!("cannot open the board: {}", error);
            fault::reset()
        }
    };
    defmt::info!("serving on {=str}", board::NAME);

    #[cfg(not(feature = "usb"))]
    let result = dungeon_core::serve(port, DUNGEON);
    // USB has to be served during a search too, so it drives the core's `Protocol` itself.
    #[cfg(feature = "usb")]
    let result = usb::serve(port, DUNGEON);

    // A board's input never ends, so the loop returns only if the port has failed.
    defmt::error!("the serve loop ended: {}", result);
    fault::reset()
}
