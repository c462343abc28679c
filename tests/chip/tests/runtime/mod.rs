//! What a test on the chip needs: a logger, and a way to fail.

use cortex_m as _;
use cortex_m_rt::{ExceptionFrame, exception};
use defmt_semihosting as _;

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    defmt::error!("{}", defmt::Display2Format(info));
    semihosting::process::exit(1)
}

// SAFETY: this handler never returns to the code that it has interrupted.
#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    defmt::error!("hard fault at {=u32:#010x}", frame.pc());
    semihosting::process::exit(1)
}
