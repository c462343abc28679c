//! The Nucleo-F401RE: an STM32F401RE, whose USART2 is wired to the ST-LINK's USB serial port.
//! The chip stays on the internal 16 MHz clock that it starts with.

pub use dungeon_core::serve;
use stm32f4::stm32f401::{Interrupt, Peripherals, TIM2, USART2, interrupt};

use crate::uart::{self, BytesLost, Port, Received, Uart};

pub const NAME: &str = "nucleo-f401re";

/// This holds 700 ms of input, which is more than twice the longest search.
pub const QUEUE_LENGTH: usize = 8192;

/// 16 MHz over 16 × (8 + 11/16) is 115,108 baud, which is 0.08% slow.
const BAUD_DIVIDER: (u16, u8) = (8, 11);

pub fn open() -> Option<Port<Serial>> {
    let Peripherals { DBGMCU: debug, GPIOA: gpio, RCC: rcc, TIM2: timer, USART2: usart, .. } =
        Peripherals::take()?;

    // With DMA1's clock on, the bus stays up while the core sleeps, and a probe can read the log.
    rcc.ahb1enr().modify(|_, w| w.gpioaen().enabled().dma1en().enabled());
    rcc.apb1enr().modify(|_, w| w.usart2en().enabled().tim2en().enabled());
    // This also gives the clocks the few cycles that they need to start.
    debug.cr().modify(|_, w| w.dbg_sleep().set_bit());

    gpio.afrl().modify(|_, w| w.afrl2().af7().afrl3().af7());
    gpio.pupdr().modify(|_, w| w.pupdr3().pull_up());
    gpio.moder().modify(|_, w| w.moder2().alternate().moder3().alternate());
    usart.brr().write(|w| w.div_mantissa().set(BAUD_DIVIDER.0).div_fraction().set(BAUD_DIVIDER.1));
    usart.cr1().write(|w| w.ue().enabled().te().enabled().re().enabled().rxneie().enabled());

    timer.psc().write(|w| w.psc().set(16 - 1));
    timer.arr().write(|w| w.arr().set(u32::MAX));
    timer.egr().write(|w| w.ug().update());
    timer.cr1().write(|w| w.cen().enabled());

    Port::new(Serial(usart))
}

pub fn microseconds() -> u32 {
    // SAFETY: reading the counter changes nothing.
    unsafe { &*TIM2::ptr() }.cnt().read().bits()
}

pub struct Serial(USART2);

impl Uart for Serial {
    fn interrupt() -> impl cortex_m::interrupt::InterruptNumber {
        Interrupt::USART2
    }

    fn receive() -> Option<Received> {
        // SAFETY: only the interrupt handler reads the data register.
        let usart = unsafe { &*USART2::ptr() };
        let status = usart.sr().read();
        let is_damaged = status.ore().bit() || status.fe().bit() || status.nf().bit();
        if !is_damaged && status.rxne().bit_is_clear() {
            return None;
        }
        // This read clears the flags, if the status has been read since they were raised.
        let byte = usart.dr().read().dr().bits() as u8;
        Some(if is_damaged { Err(BytesLost) } else { Ok(byte) })
    }

    fn send(&mut self, byte: u8) {
        while self.0.sr().read().txe().bit_is_clear() {}
        self.0.dr().write(|w| w.dr().set(byte.into()));
    }
}

#[interrupt]
fn USART2() {
    uart::on_interrupt::<Serial>();
}
