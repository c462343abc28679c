//! The Raspberry Pi Pico: an RP2040, which is a USB serial device itself.

use cortex_m::peripheral::NVIC;
use rp2040_hal::pac::{Interrupt, Peripherals, TIMER, interrupt};
use rp2040_hal::usb::UsbBus;
use rp2040_hal::{Timer, Watchdog, clocks};
use usb_device::bus::UsbBusAllocator;

use crate::usb::Port;
pub use crate::usb::serve;

pub const NAME: &str = "pico";

const CRYSTAL_HZ: u32 = 12_000_000;

/// Sets up the Pico's flash chip. The boot ROM checks it and runs it.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

pub fn open() -> Option<Port<UsbBus>> {
    let Peripherals {
        CLOCKS,
        PLL_SYS,
        PLL_USB,
        RESETS: mut resets,
        TIMER,
        USBCTRL_DPRAM,
        USBCTRL_REGS,
        WATCHDOG,
        XOSC,
        ..
    } = Peripherals::take()?;
    let watchdog = &mut Watchdog::new(WATCHDOG);
    let clocks = clocks::init_clocks_and_plls(
        CRYSTAL_HZ,
        XOSC,
        CLOCKS,
        PLL_SYS,
        PLL_USB,
        &mut resets,
        watchdog,
    )
    .ok()?;
    // This starts the timer that `microseconds` reads.
    Timer::new(TIMER, &mut resets, &clocks);
    let bus = UsbBus::new(USBCTRL_REGS, USBCTRL_DPRAM, clocks.usb_clock, true, &mut resets);
    Port::new(cortex_m::singleton!(: UsbBusAllocator<UsbBus> = UsbBusAllocator::new(bus))?, sleep)
}

pub fn microseconds() -> u32 {
    // SAFETY: reading the raw counter changes nothing.
    unsafe { &*TIMER::ptr() }.timerawl().read().bits()
}

/// Returns when the USB controller has an event, at once if it has one already.
fn sleep() {
    cortex_m::interrupt::free(|_| {
        // SAFETY: the handler shares nothing.
        unsafe { NVIC::unmask(Interrupt::USBCTRL_IRQ) };
        cortex_m::asm::wfi();
    });
}

/// It only ends the sleep. The main thread handles the event.
#[interrupt]
fn USBCTRL_IRQ() {
    NVIC::mask(Interrupt::USBCTRL_IRQ);
}
