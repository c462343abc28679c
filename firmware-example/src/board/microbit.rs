//! The BBC micro:bit v1: an nRF51822, whose UART0 is wired to the USB bridge.

use nrf51_pac::{Interrupt, Peripherals, TIMER0, UART0, interrupt};

use crate::port::{self, BytesLost, Port, ReceiveQueue, Received, Uart};

pub const NAME: &str = "microbit";

const TX_PIN: usize = 24;
const RX_PIN: usize = 25;

/// Writes a whole register that the PAC has no fields for.
macro_rules! set {
    ($register:expr, $value:expr) => {
        // SAFETY: a task takes 1, a pin selector a pin below 32, and the prescaler 0 to 9.
        $register.write(|w| unsafe { w.bits($value) })
    };
}

pub fn open(queue: &'static mut ReceiveQueue) -> Option<Port<Serial>> {
    let Peripherals { CLOCK: clock, GPIO: gpio, TIMER0: timer, UART0: uart, .. } =
        Peripherals::take()?;

    // The internal oscillator is not exact enough for a UART.
    set!(clock.tasks_hfclkstart, 1);
    while clock.events_hfclkstarted.read().bits() == 0 {}

    gpio.outset.write(|w| w.pin24().set());
    gpio.pin_cnf[TX_PIN].write(|w| w.dir().output());
    gpio.pin_cnf[RX_PIN].write(|w| w.input().connect().pull().pullup());
    set!(uart.pseltxd, TX_PIN as u32);
    set!(uart.pselrxd, RX_PIN as u32);
    uart.baudrate.write(|w| w.baudrate().baud115200());
    uart.enable.write(|w| w.enable().enabled());
    uart.intenset.write(|w| w.rxdrdy().set().error().set());
    set!(uart.tasks_starttx, 1);
    set!(uart.tasks_startrx, 1);

    // 16 MHz over 2⁴ counts microseconds. Starting it after the receiver also wakes QEMU's main
    // loop, which would otherwise hold back the first byte for a second.
    timer.bitmode.write(|w| w.bitmode()._32bit());
    set!(timer.prescaler, 4);
    set!(timer.tasks_start, 1);

    Some(Port::new(Serial(uart), queue))
}

pub fn microseconds() -> u32 {
    // SAFETY: only the logger calls this, inside its critical section.
    let timer = unsafe { &*TIMER0::ptr() };
    set!(timer.tasks_capture[0], 1);
    timer.cc[0].read().bits()
}

pub struct Serial(UART0);

impl Uart for Serial {
    fn interrupt() -> impl cortex_m::interrupt::InterruptNumber {
        Interrupt::UART0
    }

    fn receive() -> Option<Received> {
        // SAFETY: only the interrupt handler touches the receiver's registers.
        let uart = unsafe { &*UART0::ptr() };
        let next_byte = || {
            (uart.events_rxdrdy.read().bits() != 0).then(|| {
                // Before the read, which raises the event again for the next byte.
                uart.events_rxdrdy.reset();
                uart.rxd.read().rxd().bits()
            })
        };
        // The flags are read after the byte, so that they cover it.
        let byte = next_byte();
        uart.events_error.reset();
        let errors = uart.errorsrc.read().bits();
        if errors == 0 {
            return byte.map(Ok);
        }
        // SAFETY: writing the flags back clears them.
        uart.errorsrc.write(|w| unsafe { w.bits(errors) });
        // The flags do not say where among the FIFO's six bytes the damage is, so all of them go.
        while next_byte().is_some() {}
        Some(Err(BytesLost))
    }

    fn send(&mut self, byte: u8) {
        self.0.events_txdrdy.reset();
        // SAFETY: any byte may be sent.
        self.0.txd.write(|w| unsafe { w.txd().bits(byte) });
        while self.0.events_txdrdy.read().bits() == 0 {}
    }
}

#[interrupt]
fn UART0() {
    port::on_interrupt::<Serial>();
}
