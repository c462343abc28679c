//! The quick tests, which need only QEMU.

#[cfg(target_os = "linux")]
mod asking;
mod chip;
mod each_board;
mod mac;
