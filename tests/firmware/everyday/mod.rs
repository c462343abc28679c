//! The quick tests, which need only QEMU.

mod chip;
mod each_board;
mod mac;
