//! The least firmware that answers Dungeon Master cases on a micro:bit v1.
//!
//! `cargo run --release < input` boots it under QEMU and checks its answers. `cargo test` runs
//! `tests.rs` on the emulated chip.

#![no_std]
#![no_main]
#![cfg_attr(test, allow(dead_code, reason = "the tests have a `main` of their own"))]

#[cfg(test)]
mod tests;

#[cfg(not(test))]
use defmt_rtt as _;
use embedded_io::{ErrorKind, ErrorType, Read, Write};
use nrf51_pac::{Peripherals, UART0};

#[cfg(not(test))]
#[cortex_m_rt::entry]
fn main() -> ! {
    // A dungeon is too large for the stack. `entry` gives this one as `&'static mut`.
    static mut DUNGEON: dungeon_core::Dungeon = dungeon_core::Dungeon::new();

    let mut port = Port::open(defmt::unwrap!(Peripherals::take()));
    defmt::info!("serving");
    let result = dungeon_core::serve(&mut port, DUNGEON);
    defmt::panic!("the serve loop ended: {}", result)
}

/// The UART that is wired to the board's USB bridge. It has no queue, so send one case at a time.
struct Port(UART0);

impl Port {
    /// A 1 in a `tasks_` register starts that task. The chip sets an `events_` register when that
    /// event has happened.
    fn open(Peripherals { CLOCK: clock, GPIO: gpio, UART0: uart, .. }: Peripherals) -> Self {
        // The internal oscillator is not exact enough for a UART, so this starts the crystal.
        // SAFETY: a task takes 1.
        clock.tasks_hfclkstart.write(|w| unsafe { w.bits(1) });
        while clock.events_hfclkstarted.read().bits() == 0 {}

        // Pin 24 sends, and is high while it has nothing to send. Pin 25 receives.
        gpio.outset.write(|w| w.pin24().set());
        gpio.pin_cnf[24].write(|w| w.dir().output());
        gpio.pin_cnf[25].write(|w| w.input().connect().pull().pullup());
        uart.baudrate.write(|w| w.baudrate().baud115200());
        // SAFETY: a pin is below 32, and a task takes 1.
        unsafe {
            uart.pseltxd.write(|w| w.bits(24));
            uart.pselrxd.write(|w| w.bits(25));
            uart.enable.write(|w| w.enable().enabled());
            uart.tasks_starttx.write(|w| w.bits(1));
            uart.tasks_startrx.write(|w| w.bits(1));
        }
        Self(uart)
    }

    fn next_byte(&mut self) -> Option<u8> {
        if self.0.events_rxdrdy.read().bits() == 0 {
            return None;
        }
        // The event is cleared first, because the read sets it again if another byte is waiting.
        self.0.events_rxdrdy.reset();
        Some(self.0.rxd.read().rxd().bits())
    }
}

impl ErrorType for Port {
    type Error = ErrorKind;
}

impl Read for Port {
    /// `InvalidData` tells `serve` that bytes were lost, and that fails their case.
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        let Some(first) = buffer.first_mut() else { return Ok(0) };
        loop {
            // The flags are read after the byte, so that they cover it.
            let byte = self.next_byte();
            let errors = self.0.errorsrc.read().bits();
            if errors != 0 {
                // SAFETY: writing the flags back clears them.
                self.0.errorsrc.write(|w| unsafe { w.bits(errors) });
                // The flags do not say which of the waiting bytes is damaged, so all of them go.
                while self.next_byte().is_some() {}
                return Err(ErrorKind::InvalidData);
            }
            if let Some(byte) = byte {
                *first = byte;
                return Ok(1);
            }
        }
    }
}

impl Write for Port {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        for &byte in bytes {
            self.0.events_txdrdy.reset();
            // SAFETY: any byte may be sent.
            self.0.txd.write(|w| unsafe { w.txd().bits(byte) });
            while self.0.events_txdrdy.read().bits() == 0 {}
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    defmt::error!("{}", defmt::Display2Format(info));
    give_up()
}

// SAFETY: this handler never returns to the code that it has interrupted.
#[cortex_m_rt::exception]
unsafe fn HardFault(frame: &cortex_m_rt::ExceptionFrame) -> ! {
    defmt::error!("hard fault at {=u32:#010x}", frame.pc());
    give_up()
}

#[cfg(not(test))]
fn give_up() -> ! {
    // The reset erases the log. If a debug probe is attached, this waits until it has read it.
    defmt::flush();
    cortex_m::peripheral::SCB::sys_reset()
}

#[cfg(test)]
fn give_up() -> ! {
    semihosting::process::exit(1)
}
