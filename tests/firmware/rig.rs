//! The firmware's images, and an emulated board that a test can talk to.

use std::process::Command;
use std::sync::{LazyLock, Once};

use dungeon_boards::boards;
use dungeon_boards::emulator::{Emulator, Message, Mode, Probe, TIMEOUT};
use dungeon_boards::image::Image;
use dungeon_tests::port::READY;
use dungeon_tests::program::{as_a_user_would, project};

pub const ONE: &str = "Escaped in 1 minute(s).";

/// The images of the boards that `DUNGEON_TEST_BOARDS` names, if they have an emulator.
pub static IMAGES: LazyLock<Vec<Image>> = LazyLock::new(|| {
    let names = std::env::var("DUNGEON_TEST_BOARDS").unwrap_or("microbit".to_owned());
    let named = names.split_whitespace().map(|name| boards::find(name).expect(name));
    let emulated = named.filter(|board| board.emulator.is_some());
    let images: Vec<Image> = emulated.map(|board| Image::build(board).unwrap()).collect();
    assert!(!images.is_empty(), "no board has an emulator among: {names}");
    images
});

/// Two tests must not install the same emulator at once.
pub fn install_emulators() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| IMAGES.iter().for_each(|image| Emulator::install(image.board).unwrap()));
}

pub fn image(name: &str) -> &'static Image {
    IMAGES.iter().find(|image| image.board.name == name).expect("DUNGEON_TEST_BOARDS names it")
}

pub fn picos() -> [&'static Image; 2] {
    ["pico", "pico2"].map(image)
}

pub fn address(image: &Image, symbol: &str) -> u32 {
    image.find_symbol(|name| name == symbol).expect(symbol).0
}

/// The address and the size of the symbol that has `part` in its name.
pub fn symbol_with(image: &Image, part: &str) -> (u32, u32) {
    image.find_symbol(|name| name.contains(part)).expect(part)
}

pub fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(bytes[4 * index..][..4].try_into().unwrap())
}

/// The example logs seconds, with six digits after the point.
pub fn microseconds(message: &Message) -> u64 {
    message.time.replace('.', "").parse().unwrap()
}

/// The script that users run.
pub fn emulate(board: &str) -> Command {
    install_emulators();
    let mut command = as_a_user_would(project("firmware-example/emulate"));
    command.arg(board);
    command
}

pub struct Rig {
    name: &'static str,
    emulator: Emulator,
}

impl Rig {
    /// Boots the image and waits for its `Ready`.
    pub fn boot(image: &Image) -> Self {
        install_emulators();
        let mut rig = Self {
            name: image.board.name,
            emulator: Emulator::start(image, Mode::LikeABoard).unwrap(),
        };
        assert_eq!(rig.line(), READY);
        rig
    }

    pub fn send(&mut self, text: &str) {
        self.emulator.send(text);
    }

    pub fn line(&mut self) -> String {
        let line = self.emulator.line_within(TIMEOUT).unwrap();
        let line = line.unwrap_or_else(|| panic!("{} is silent", self.name));
        line.strip_suffix("\r\n").unwrap_or_else(|| panic!("{line:?} has no CRLF")).to_owned()
    }

    pub fn ask(&mut self, text: &str) -> String {
        self.send(text);
        self.line()
    }

    pub fn probe(&mut self) -> &mut dyn Probe {
        self.emulator.probe().unwrap()
    }

    /// The messages since the last call. They have to fit the RTT buffer.
    pub fn log(&mut self) -> Vec<Message> {
        self.emulator.log().unwrap()
    }
}
