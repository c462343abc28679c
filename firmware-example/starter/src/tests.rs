//! Tests that run on the emulated chip. They can call all that `main.rs` has.

// The log goes straight to QEMU, so it is whole even if the core locks up.
use defmt_semihosting as _;

#[defmt_test::tests]
mod on_the_chip {
    use dungeon_core::{Cell, FixedDungeon, Outcome, Position, Size, slots};
    use embedded_io::Write as _;
    use nrf51_pac::Peripherals;

    use crate::Port;

    #[test]
    fn the_port_takes_a_whole_line() {
        let mut port = Port::open(defmt::unwrap!(Peripherals::take()));
        defmt::assert_eq!(port.write(b"hello\r\n"), Ok(7));
    }

    #[test]
    fn the_way_goes_round_a_rock() {
        // A small dungeon fits the stack. Keep a whole `Dungeon` in a `static`.
        let mut map = FixedDungeon::<u8, 1, 8, 8, { slots(1, 8) }>::new();
        defmt::unwrap!(map.reset(Size::new(1, 2, 3), Cell::Open));
        defmt::unwrap!(map.set(Position::new(0, 0, 0), Cell::Start));
        defmt::unwrap!(map.set(Position::new(0, 0, 1), Cell::Rock));
        defmt::unwrap!(map.set(Position::new(0, 0, 2), Cell::Exit));
        defmt::assert_eq!(map.solve(), Ok(Outcome::Escaped(4)));
    }
}
