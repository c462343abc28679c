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

use crate::usb::Port;
pub use crate::usb::serve;

const CRYSTAL_HZ: u32 = 12_000_000;

pub fn open() -> Option<Port<UsbBus>> {
    let parts = Peripherals::take()?;
    #[cfg(feature = "pico")]
    let (timer, usb, usb_memory) = (parts.TIMER, parts.USBCTRL_REGS, parts.USBCTRL_DPRAM);
    #[cfg(feature = "pico2")]
    let (timer, usb, usb_memory) = (parts.TIMER0, parts.USB, parts.USB_DPRAM);
    let (mut resets, mut watchdog) = (parts.RESETS, Watchdog::new(parts.WATCHDOG));
    let clocks = clocks::init_clocks_and_plls(
        CRYSTAL_HZ,
        parts.XOSC,
        parts.CLOCKS,
        parts.PLL_SYS,
        parts.PLL_USB,
        &mut resets,
        &mut watchdog,
    )
    .ok()?;
    chip::prepare(timer, &mut resets, &clocks);
    let bus = UsbBus::new(usb, usb_memory, clocks.usb_clock, true, &mut resets);
    Port::new(cortex_m::singleton!(: UsbBusAllocator<UsbBus> = UsbBusAllocator::new(bus))?, sleep)
}

pub fn microseconds() -> u32 {
    // SAFETY: reading the raw counter changes nothing.
    unsafe { &*chip::Timer::ptr() }.timerawl().read().bits()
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
