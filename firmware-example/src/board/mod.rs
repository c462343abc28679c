//! The board that the Cargo feature picks. Each gives the same three things:
//!
//! - `open` sets the chip up, and gives its serial port.
//! - `NAME` and `microseconds` are for the log.

#[cfg(any(feature = "microbit", feature = "microbit-v2"))]
mod microbit;
#[cfg(any(feature = "microbit", feature = "microbit-v2"))]
pub use microbit::{NAME, QUEUE_LENGTH, microseconds, open};

#[cfg(feature = "nucleo-f401re")]
mod nucleo_f401re;
#[cfg(feature = "nucleo-f401re")]
pub use nucleo_f401re::{NAME, QUEUE_LENGTH, microseconds, open};

#[cfg(any(feature = "pico", feature = "pico2"))]
mod pico;
#[cfg(any(feature = "pico", feature = "pico2"))]
pub use pico::{NAME, microseconds, open};

/// Why `open` has failed.
#[derive(Clone, Copy, defmt::Format)]
pub enum OpenError {
    /// A part of the chip, or the port's memory, has been taken before.
    AlreadyOpen,
    /// The crystal or a PLL has not started.
    #[cfg(any(feature = "pico", feature = "pico2"))]
    NoClock,
    /// The USB stack has refused the description of the device.
    #[cfg(feature = "usb")]
    BadUsbSettings,
}
