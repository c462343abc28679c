//! Has an allocator. It shows that the test which looks for one in the firmware can fail.

#![no_std]
#![no_main]

extern crate alloc;

use core::alloc::{GlobalAlloc, Layout};
use core::hint::black_box;

struct NoMemory;

// SAFETY: an allocator may always answer with null.
unsafe impl GlobalAlloc for NoMemory {
    unsafe fn alloc(&self, _: Layout) -> *mut u8 {
        black_box(core::ptr::null_mut())
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[global_allocator]
static HEAP: NoMemory = NoMemory;

#[cortex_m_rt::entry]
fn main() -> ! {
    // SAFETY: the size is not zero. This call is inlined, and leaves no symbol.
    black_box(unsafe { alloc::alloc::alloc(Layout::new::<u32>()) });
    chip::program::exit()
}
