//! A link-time proof that the parser, the search, the route and the port cannot panic.

mod handler;

/// Takes the place of defmt-rtt, which panics if it is entered twice. The messages are still built.
#[defmt::global_logger]
struct Discard;

// SAFETY: it has no state to guard.
unsafe impl defmt::Logger for Discard {
    fn acquire() {}

    unsafe fn flush() {}

    unsafe fn release() {}

    unsafe fn write(bytes: &[u8]) {
        core::hint::black_box(bytes);
    }
}
