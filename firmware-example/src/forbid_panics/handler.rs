//! The linker drops a panic handler that nothing calls. Otherwise it misses a symbol in this one.

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    // SAFETY: the function is defined nowhere, so no image that could call it exists.
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}
