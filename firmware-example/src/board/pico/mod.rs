//! Both versions of the Raspberry Pi Pico. Their chips are USB serial devices themselves.

#[cfg(feature = "pico")]
mod rp2040;
#[cfg(feature = "pico2")]
mod rp2350;

pub use chip::NAME;
use chip::hal::pac::{Interrupt, Peripherals, interrupt};
use chip::hal::usb::UsbBus;
use chip::hal::{Watchdog, clocks};
use cortex_m::peripheral::NVIC;
#[cfg(feature = "pico")]
use rp2040 as chip;
#[cfg(feature = "pico2")]
use rp2350 as chip;
use usb_device::bus::UsbBusAllocator;

use super::OpenError;
use crate::usb::Port;

const CRYSTAL_HZ: u32 = 12_000_000;

// The large parts are then built on a stack frame that does not stay, which saves 1,360 bytes.
#[inline(never)]
pub fn open() -> Result<Port<UsbBus>, OpenError> {
    let parts = Peripherals::take().ok_or(OpenError::AlreadyOpen)?;
    // The two chips have other names for the same parts.
    #[cfg(feature = "pico")]
    let Peripherals { TIMER: timer, USBCTRL_REGS: usb, USBCTRL_DPRAM: usb_memory, .. } = parts;
    #[cfg(feature = "pico2")]
    let Peripherals { TIMER0: timer, USB: usb, USB_DPRAM: usb_memory, .. } = parts;
    let mut resets = parts.RESETS;
    let mut watchdog = Watchdog::new(parts.WATCHDOG);

    let clocks = clocks::init_clocks_and_plls(
        CRYSTAL_HZ,
        parts.XOSC,
        parts.CLOCKS,
        parts.PLL_SYS,
        parts.PLL_USB,
        &mut resets,
        &mut watchdog,
    )
    .map_err(|_| OpenError::NoClock)?;
    chip::prepare(timer, &mut resets, &clocks);

    // The board has its power from USB, so it need not wait for a sign that the cable is there.
    let is_always_plugged_in = true;
    let bus = UsbBus::new(usb, usb_memory, clocks.usb_clock, is_always_plugged_in, &mut resets);
    // The port borrows the allocator for ever, so that has to be in a `static`.
    let allocator = cortex_m::singleton!(: UsbBusAllocator<UsbBus> = UsbBusAllocator::new(bus));
    Port::new(allocator.ok_or(OpenError::AlreadyOpen)?, sleep)
}

pub fn microseconds() -> u32 {
    // SAFETY: reading the raw counter changes nothing.
    let timer = unsafe { &*chip::Timer::ptr() };
    timer.timerawl().read().bits()
}

/// Returns when the USB controller has an event, at once if it has one already.
fn sleep() {
    cortex_m::interrupt::free(|_| {
        // SAFETY: the handler shares nothing.
        unsafe { NVIC::unmask(Interrupt::USBCTRL_IRQ) };
        cortex_m::asm::wfi();
    });
}

/// The interrupt only ends the sleep. The main thread handles the event.
#[interrupt]
fn USBCTRL_IRQ() {
    NVIC::mask(Interrupt::USBCTRL_IRQ);
}
