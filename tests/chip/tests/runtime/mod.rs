//! What a test on the chip needs: a logger, and a way to fail.

#[cfg(target_arch = "arm")]
use cortex_m as _;
use defmt_semihosting as _;

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    defmt::error!("{}", defmt::Display2Format(info));
    semihosting::process::exit(1)
}

// SAFETY: this handler never returns to the code that it has interrupted.
#[cfg(target_arch = "arm")]
#[cortex_m_rt::exception]
unsafe fn HardFault(frame: &cortex_m_rt::ExceptionFrame) -> ! {
    defmt::error!("hard fault at {=u32:#010x}", frame.pc());
    semihosting::process::exit(1)
}

// SAFETY: riscv-rt calls the function of this name, and nothing else has it.
#[cfg(target_arch = "riscv32")]
#[unsafe(export_name = "ExceptionHandler")]
extern "C" fn on_exception(_: &riscv_rt::TrapFrame) -> ! {
    defmt::error!("hard fault at {=usize:#010x}", riscv::register::mepc::read());
    semihosting::process::exit(1)
}
