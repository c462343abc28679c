//! What the programs share: their input, their output, and a count of instructions.

use core::convert::Infallible;

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_semihosting::{debug, nr, syscall1};

#[cfg(not(feature = "small"))]
pub type Grid = dungeon_core::Dungeon;
#[cfg(feature = "small")]
pub type Grid = dungeon_core::FixedDungeon<u16, 1, 16, 16, { dungeon_core::slots(1, 16) }>;

/// The text that the test has put into the flash, after its length.
pub fn input() -> &'static [u8] {
    const ADDRESS: *const usize = 0x1_4000 as _;
    // SAFETY: the flash is mapped there and never changes.
    unsafe { core::slice::from_raw_parts(ADDRESS.add(1).cast(), *ADDRESS) }
}

pub fn print(bytes: &[u8]) {
    // SAFETY: this call reads one byte from the address.
    bytes.iter().for_each(|byte| _ = unsafe { syscall1(nr::WRITEC, &raw const *byte as usize) });
}

/// Prints a line with a number in hexadecimal, which needs no formatting code.
pub fn print_number(number: u32) {
    (0..8)
        .rev()
        .for_each(|digit| print(&[b"0123456789abcdef"[(number >> (4 * digit)) as usize % 16]]));
    print(b"\n");
}

/// Prints the bytes of RAM that were used, in statics and on the stack, and ends QEMU.
pub fn exit() -> ! {
    let mut unused = 0;
    // SAFETY: cortex-m-rt has painted the RAM above the statics, and the stack ends the paint.
    while unsafe { cortex_m_rt::heap_start().add(unused).read_volatile() } == 0xcccc_cccc {
        unused += 1;
    }
    print_number(128 * 1024 - 4 * unused as u32);
    debug::exit(debug::EXIT_SUCCESS);
    panic!()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        debug::exit(debug::EXIT_FAILURE);
    }
}

pub fn start_counter() {
    let mut timer = cortex_m::Peripherals::take().unwrap().SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(0xff_ffff);
    timer.clear_current();
    timer.enable_counter();
}

/// A moment in time, for counting instructions.
#[derive(Clone, Copy)]
pub struct Moment(u32);

impl Moment {
    #[inline(always)]
    pub fn now() -> Self {
        Self(SYST::get_current())
    }

    /// With `-icount shift=6` an instruction takes 64 ns. A tick at 16 MHz takes 62.5 ns.
    #[inline(always)]
    pub fn instructions_since(self) -> u32 {
        (self.0.wrapping_sub(Self::now().0) & 0xff_ffff) * 125 / 128
    }
}

/// The result of `work`, and the instructions that it took.
#[inline(never)]
pub fn counted<T>(work: impl FnOnce() -> T) -> (T, u32) {
    let began = Moment::now();
    (core::hint::black_box(work()), began.instructions_since())
}

/// Reads the test's input and prints what is written. It never has to wait.
pub struct Port(pub &'static [u8]);

impl embedded_io::ErrorType for Port {
    type Error = Infallible;
}

impl embedded_io::Read for Port {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Infallible> {
        let moved = buffer.first_mut().zip(self.0.split_first());
        Ok(moved.map_or(0, |(first, (&byte, rest))| {
            (*first, self.0) = (byte, rest);
            1
        }))
    }
}

impl embedded_io::Write for Port {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        print(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
