//! The one table that says what a board is. The build, the scripts and the tests all read it.

/// The name is also that of the board's Cargo feature and of its file in `memory/`.
pub struct Board {
    pub name: &'static str,
    /// The target that Rust builds for.
    pub target: &'static str,
    /// The name that probe-rs has for the chip.
    pub chip: &'static str,
    /// The first address of its flash. An image that does not begin there is for another chip.
    pub flash_start: u32,
    /// The formats of the image for drag and drop.
    pub formats: &'static [Format],
    /// A board with none is built and linted, but no test runs it.
    pub emulator: Option<Kind>,
    /// Whether its HAL can panic. For every other board, a test proves that nothing can.
    pub can_panic: bool,
    pub budget: Budget,
}

/// The most bytes that the tests allow. Each is about a tenth above what is measured.
pub struct Budget {
    pub flash: usize,
    /// The statics, and the peak of the stack.
    pub ram: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Hex,
    Bin,
    Uf2 { family: u32 },
}

impl Format {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Hex => "hex",
            Self::Bin => "bin",
            Self::Uf2 { .. } => "uf2",
        }
    }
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
        flash_start: 0,
        formats: &[Format::Hex],
        emulator: Some(Kind::Qemu { machine: "microbit", serial: 0 }),
        can_panic: false,
        budget: Budget { flash: 18_400, ram: 13_156 },
    },
    Board {
        name: "nucleo-f401re",
        target: "thumbv7em-none-eabihf",
        chip: "STM32F401RETx",
        flash_start: 0x0800_0000,
        // An ST-LINK with older firmware takes only the second.
        formats: &[Format::Hex, Format::Bin],
        emulator: Some(Kind::Qemu { machine: "netduinoplus2", serial: 1 }),
        can_panic: false,
        budget: Budget { flash: 18_100, ram: 31_100 },
    },
    Board {
        name: "microbit-v2",
        target: "thumbv7em-none-eabihf",
        chip: "nRF52833_xxAA",
        flash_start: 0,
        formats: &[Format::Hex],
        emulator: Some(Kind::Renode { platform: "nrf52833.repl" }),
        can_panic: false,
        budget: Budget { flash: 18_100, ram: 31_100 },
    },
    Board {
        name: "pico",
        target: "thumbv6m-none-eabi",
        chip: "RP2040",
        flash_start: 0x1000_0000,
        formats: &[Format::Uf2 { family: 0xe48b_ff56 }],
        emulator: Some(Kind::Pico),
        can_panic: true,
        budget: Budget { flash: 36_300, ram: 14_900 },
    },
    Board {
        name: "pico2",
        target: "thumbv8m.main-none-eabihf",
        chip: "RP235x",
        flash_start: 0x1000_0000,
        formats: &[Format::Uf2 { family: 0xe48b_ff59 }],
        emulator: Some(Kind::Pico),
        can_panic: true,
        budget: Budget { flash: 36_300, ram: 14_900 },
    },
];

pub fn find(name: &str) -> Option<&'static Board> {
    BOARDS.iter().find(|board| board.name == name)
}
