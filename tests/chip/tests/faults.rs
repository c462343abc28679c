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
            // SAFETY: the fault handler ends the test. No chip here has memory at this address.
            Some("hard-fault") => unsafe { (0x0700_0000 as *mut u32).write_volatile(1) },
            Some("hang") => loop {
                core::hint::spin_loop();
            },
            // SAFETY: nothing runs after it. With no stack, the core cannot enter a handler.
            #[cfg(target_arch = "arm")]
            Some("lockup") => unsafe {
                core::arch::asm!("mov sp, {}", "udf #0", in(reg) 0x1000_0000, options(noreturn))
            },
            _ => {}
        }
    }
}
