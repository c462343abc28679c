//! The board that the Cargo feature picks. Each gives `NAME`, `open`, `serve` and `microseconds`.

#[cfg(any(feature = "microbit", feature = "microbit-v2"))]
mod microbit;
#[cfg(any(feature = "microbit", feature = "microbit-v2"))]
pub use microbit::*;

#[cfg(feature = "nucleo-f401re")]
mod nucleo_f401re;
#[cfg(feature = "nucleo-f401re")]
pub use nucleo_f401re::*;

#[cfg(any(feature = "pico", feature = "pico2"))]
mod pico;
#[cfg(any(feature = "pico", feature = "pico2"))]
pub use pico::*;
