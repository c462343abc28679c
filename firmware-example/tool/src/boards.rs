//! The one table that says what a board is.

/// The name is also that of the board's Cargo feature and of its file in `memory/`.
pub struct Board {
    pub name: &'static str,
    /// The target that Rust builds for.
    pub target: &'static str,
    /// The name that probe-rs has for the chip.
    pub chip: &'static str,
    /// The formats of the image for drag and drop.
    pub formats: &'static [Format],
    pub emulator: Option<Kind>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Hex,
    Bin,
    Uf2 { family: u32 },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// `serial` says which of the machine's serial ports is used, from 0.
    Qemu { machine: &'static str, serial: usize },
    /// `platform` is a file in `renode/`.
    Renode { platform: &'static str },
    /// rp2040js or rp2350js, as the chip needs.
    Pico,
}

pub static BOARDS: &[Board] = &[
    Board {
        name: "microbit",
        target: "thumbv6m-none-eabi",
        chip: "nRF51822_xxAA",
        formats: &[Format::Hex],
        emulator: Some(Kind::Qemu { machine: "microbit", serial: 0 }),
    },
    Board {
        name: "nucleo-f401re",
        target: "thumbv7em-none-eabihf",
        chip: "STM32F401RETx",
        // An ST-LINK with older firmware takes only the second.
        formats: &[Format::Hex, Format::Bin],
        emulator: Some(Kind::Qemu { machine: "netduinoplus2", serial: 1 }),
    },
    Board {
        name: "microbit-v2",
        target: "thumbv7em-none-eabihf",
        chip: "nRF52833_xxAA",
        formats: &[Format::Hex],
        emulator: Some(Kind::Renode { platform: "nrf52833.repl" }),
    },
    Board {
        name: "pico",
        target: "thumbv6m-none-eabi",
        chip: "RP2040",
        formats: &[Format::Uf2 { family: 0xe48b_ff56 }],
        emulator: Some(Kind::Pico),
    },
    Board {
        name: "pico2",
        target: "thumbv8m.main-none-eabihf",
        chip: "RP235x",
        formats: &[Format::Uf2 { family: 0xe48b_ff59 }],
        emulator: Some(Kind::Pico),
    },
];

pub fn find(name: &str) -> Option<&'static Board> {
    BOARDS.iter().find(|board| board.name == name)
}
