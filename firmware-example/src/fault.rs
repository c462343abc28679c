//! A panic or a hard fault is logged, and resets the board.
//!
//! Under `probe-rs run`, the probe halts the core at a hard fault, before this handler can log it.

use cortex_m::peripheral::SCB;
use cortex_m_rt::{ExceptionFrame, exception};

/// Time for a probe to fetch the log, which the reset erases. A turn of the delay loop takes 3 or
/// 4 cycles, so this is about a second at 16 MHz, and a tenth of that on a Pico.
const TURNS_BEFORE_RESET: u32 = 4_000_000;

#[inline(never)] // A debugger can then stop here.
pub fn reset() -> ! {
    cortex_m::asm::delay(TURNS_BEFORE_RESET);
    SCB::sys_reset()
}

#[cfg(not(feature = "forbid-panics"))]
#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    use core::sync::atomic::{AtomicBool, Ordering};

    // The logger itself panics if the first panic came while it was in use.
    static PANICKED: AtomicBool = AtomicBool::new(false);
    cortex_m::interrupt::disable();
    if !PANICKED.load(Ordering::Relaxed) {
        PANICKED.store(true, Ordering::Relaxed);
        let file = info.location().map_or("", |place| place.file());
        let line = info.location().map_or(0, |place| place.line());
        defmt::error!("panic at {=str}:{=u32}", file, line);
    }
    reset()
}

// SAFETY: cortex-m-rt wants `unsafe` because a fault can interrupt a critical section. The
// logger notices that, and nothing else is shared with this handler.
#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    defmt::error!("hard fault at {=u32:#010x}", frame.pc());
    reset()
}
