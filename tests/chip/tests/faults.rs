//! Shows that each kind of fault fails the run: `FAULT=hang cargo test --test faults`.

#![no_std]
#![no_main]

mod runtime;

#[defmt_test::tests]
mod tests {
    #[test]
    fn has_the_fault_that_was_asked_for() {
        match option_env!("FAULT") {
            Some("assertion") => defmt::assert_eq!(1 + 1, 3),
            Some("hard-fault") => cortex_m::asm::udf(),
            Some("hang") => cortex_m::interrupt::free(|_| {
                loop {
                    cortex_m::asm::nop();
                }
            }),
            // SAFETY: nothing runs after it. With no stack, the core cannot enter a handler.
            Some("lockup") => unsafe {
                core::arch::asm!("mov sp, {}", "udf #0", in(reg) 0x1000_0000, options(noreturn))
            },
            _ => {}
        }
    }
}
