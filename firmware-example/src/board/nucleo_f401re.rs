//! The Nucleo-F401RE: an STM32F401RE, whose USART2 is wired to the ST-LINK's USB serial port.
//! The chip stays on the internal 16 MHz clock that it starts with.

use stm32f4::stm32f401::{Interrupt, Peripherals, TIM2, USART2, interrupt};

use super::OpenError;
use crate::uart::{self, BytesLost, Port, Received, Uart};

pub const NAME: &str = "nucleo-f401re";

/// This holds 700 ms of input, which is more than twice the longest search.
pub const QUEUE_LENGTH: usize = 8192;

/// 16 MHz over 16 × (8 + 11/16) is 115,108 baud, which is 0.08% slow.
const BAUD_DIVIDER_WHOLE: u16 = 8;
const BAUD_DIVIDER_SIXTEENTHS: u8 = 11;

const CYCLES_PER_MICROSECOND: u16 = 16;

pub fn open() -> Result<Port<Serial>, OpenError> {
    let peripherals = Peripherals::take().ok_or(OpenError::AlreadyOpen)?;
    let Peripherals { DBGMCU: debug, GPIOA: gpio, RCC: rcc, TIM2: timer, USART2: usart, .. } =
        peripherals;

    // With DMA1's clock on, the bus stays up while the core sleeps, and a probe can read the log.
    rcc.ahb1enr().modify(|_, w| w.gpioaen().enabled().dma1en().enabled());
    rcc.apb1enr().modify(|_, w| w.usart2en().enabled().tim2en().enabled());
    // This keeps the probe attached during sleep, and gives the clocks the few cycles that they need.
    debug.cr().modify(|_, w| w.dbg_sleep().set_bit());

    // In their alternate function 7, pin PA2 sends and pin PA3 receives.
    gpio.afrl().modify(|_, w| w.afrl2().af7().afrl3().af7());
    gpio.pupdr().modify(|_, w| w.pupdr3().pull_up());
    gpio.moder().modify(|_, w| w.moder2().alternate().moder3().alternate());

    usart.brr().write(|w| {
        w.div_mantissa().set(BAUD_DIVIDER_WHOLE);
        w.div_fraction().set(BAUD_DIVIDER_SIXTEENTHS)
    });
    // This turns on the USART, its sender, its receiver, and the interrupt for a received byte.
    usart.cr1().write(|w| w.ue().enabled().te().enabled().re().enabled().rxneie().enabled());

    // The timer counts microseconds for the log. It takes its new prescaler only at an update.
    timer.psc().write(|w| w.psc().set(CYCLES_PER_MICROSECOND - 1));
    timer.arr().write(|w| w.arr().set(u32::MAX));
    timer.egr().write(|w| w.ug().update());
    timer.cr1().write(|w| w.cen().enabled());

    Port::new(Serial(usart))
}

pub fn microseconds() -> u32 {
    // SAFETY: reading the counter changes nothing.
    let timer = unsafe { &*TIM2::ptr() };
    timer.cnt().read().bits()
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
        let has_byte = status.rxne().bit();
        // These three flags mean an overrun, a wrong stop bit, and noise on the line.
        let is_damaged = status.ore().bit() || status.fe().bit() || status.nf().bit();
        if !is_damaged && !has_byte {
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
