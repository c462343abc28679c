//! Both versions of the BBC micro:bit. Their UARTs are the same, and are wired to the USB bridge.

#[cfg(feature = "microbit")]
mod v1;
#[cfg(feature = "microbit-v2")]
mod v2;

use chip::pac::{Peripherals, TIMER0, UART0, uart0};
pub use chip::{NAME, QUEUE_LENGTH};
#[cfg(feature = "microbit")]
use v1 as chip;
#[cfg(feature = "microbit-v2")]
use v2 as chip;

use super::OpenError;
use crate::uart::{BytesLost, Port, Received, Uart};

/// Writes a whole register for which the older PAC has no fields. A 1 in a `tasks_` register starts
/// that task, and the chip puts a 1 in an `events_` register when that has happened.
macro_rules! set {
    ($register:expr, $value:expr) => {
        // SAFETY: a task takes 1, and the prescaler 0 to 9.
        $register.write(|w| unsafe { w.bits($value) })
    };
}

pub fn open() -> Result<Port<Serial>, OpenError> {
    let peripherals = Peripherals::take().ok_or(OpenError::AlreadyOpen)?;
    chip::prepare(&peripherals);
    let Peripherals { CLOCK: clock, TIMER0: timer, UART0: uart, .. } = peripherals;

    // This starts the crystal, because the internal oscillator is not exact enough for a UART.
    set!(clock.tasks_hfclkstart, 1);
    while clock.events_hfclkstarted.read().bits() == 0 {}

    uart.baudrate.write(|w| w.baudrate().baud115200());
    uart.enable.write(|w| w.enable().enabled());
    uart.intenset.write(|w| w.rxdrdy().set().error().set());
    set!(uart.tasks_starttx, 1);
    set!(uart.tasks_startrx, 1);

    // The timer divides 16 MHz by 2⁴, and so counts microseconds for the log. It starts after the
    // receiver because that wakes QEMU, which would otherwise hold back the first byte for a second.
    timer.bitmode.write(|w| w.bitmode()._32bit());
    set!(timer.prescaler, 4);
    set!(timer.tasks_start, 1);

    Port::new(Serial(uart))
}

pub fn microseconds() -> u32 {
    // SAFETY: after `open`, only this function uses the timer. If an interrupt handler calls it in
    // between, the capture register only holds a slightly later time.
    let timer = unsafe { &*TIMER0::ptr() };
    set!(timer.tasks_capture[0], 1);
    timer.cc[0].read().bits()
}

pub struct Serial(UART0);

impl Uart for Serial {
    fn interrupt() -> impl cortex_m::interrupt::InterruptNumber {
        chip::INTERRUPT
    }

    fn receive() -> Option<Received> {
        // SAFETY: only the interrupt handler touches the receiver's registers.
        let uart = unsafe { &*UART0::ptr() };
        // The flags are read after the byte, so that they cover it.
        let byte = next_byte(uart);
        uart.events_error.reset();
        let errors = uart.errorsrc.read().bits();
        if errors == 0 {
            return byte.map(Ok);
        }
        // SAFETY: writing the flags back clears them.
        uart.errorsrc.write(|w| unsafe { w.bits(errors) });
        // The flags do not say where among the FIFO's six bytes the damage is, so all of them go.
        while next_byte(uart).is_some() {}
        Some(Err(BytesLost))
    }

    fn send(&mut self, byte: u8) {
        self.0.events_txdrdy.reset();
        // SAFETY: any byte may be sent.
        self.0.txd.write(|w| unsafe { w.txd().bits(byte) });
        while self.0.events_txdrdy.read().bits() == 0 {}
    }
}

fn next_byte(uart: &uart0::RegisterBlock) -> Option<u8> {
    if uart.events_rxdrdy.read().bits() == 0 {
        return None;
    }
    // The event is cleared first, because the read raises it again if another byte is waiting.
    uart.events_rxdrdy.reset();
    Some(uart.rxd.read().rxd().bits())
}
