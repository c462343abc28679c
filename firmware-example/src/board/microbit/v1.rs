//! The micro:bit v1: an nRF51822.

pub use nrf51_pac as pac;
use pac::{Interrupt, Peripherals, interrupt};

pub const NAME: &str = "microbit";
pub const INTERRUPT: Interrupt = Interrupt::UART0;

/// This holds the bytes that arrive during an error line. The RAM has no room for those that
/// arrive during a search.
pub const QUEUE_LENGTH: usize = 128;

const TX_PIN: usize = 24;
const RX_PIN: usize = 25;

/// Connects the UART to its pins.
pub fn prepare(peripherals: &Peripherals) {
    let Peripherals { GPIO: gpio, UART0: uart, .. } = peripherals;
    // A line that sends nothing is high.
    gpio.outset.write(|w| w.pin24().set());
    gpio.pin_cnf[TX_PIN].write(|w| w.dir().output());
    gpio.pin_cnf[RX_PIN].write(|w| w.input().connect().pull().pullup());
    // SAFETY: both take a pin below 32.
    unsafe {
        uart.pseltxd.write(|w| w.bits(TX_PIN as u32));
        uart.pselrxd.write(|w| w.bits(RX_PIN as u32));
    }
}

#[interrupt]
fn UART0() {
    crate::uart::on_interrupt::<super::Serial>();
}
