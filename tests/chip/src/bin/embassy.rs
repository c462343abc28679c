//! Serves on Embassy's executor beside a second task. Prints the replies, and then how often the
//! second task ran between the last read and the answer, and its longest wait in instructions.

#![no_std]
#![no_main]

use core::convert::Infallible;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use chip::program::{Grid, Moment, Port, exit, input, print_number, start_counter};
use embassy_executor::Spawner;

/// Both begin again at each byte that is read.
static TURNS: AtomicU32 = AtomicU32::new(0);
static LONGEST_WAIT: AtomicU32 = AtomicU32::new(0);

struct AsyncPort(Port);

impl embedded_io::ErrorType for AsyncPort {
    type Error = Infallible;
}

impl embedded_io_async::Read for AsyncPort {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Infallible> {
        let count = embedded_io::Read::read(&mut self.0, buffer)?;
        if count > 0 {
            TURNS.store(0, Relaxed);
            LONGEST_WAIT.store(0, Relaxed);
        }
        Ok(count)
    }
}

impl embedded_io_async::Write for AsyncPort {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        embedded_io::Write::write(&mut self.0, bytes)
    }

    async fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

#[embassy_executor::task]
async fn second_task() {
    loop {
        let paused = Moment::now();
        embassy_futures::yield_now().await;
        LONGEST_WAIT.store(paused.instructions_since().max(LONGEST_WAIT.load(Relaxed)), Relaxed);
        TURNS.store(TURNS.load(Relaxed) + 1, Relaxed);
    }
}

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    static mut GRID: Grid = Grid::new();
    start_counter();
    spawner.spawn(second_task().unwrap());
    let grid = &raw mut GRID;
    // SAFETY: this task runs once, and nothing else can name the static.
    dungeon_core::serve_async(&mut AsyncPort(Port(input())), unsafe { &mut *grid }).await.unwrap();
    print_number(TURNS.load(Relaxed));
    print_number(LONGEST_WAIT.load(Relaxed));
    exit()
}
