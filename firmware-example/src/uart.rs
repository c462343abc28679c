//! An `embedded_io` port over the UART of any Cortex-M chip. It receives by interrupt, so no byte is
//! missed during a search, and it sleeps while there is nothing to do.
//!
//! ```text
//! UART ─▶ on_interrupt ─▶ RECEIVED ─▶ Port::read          Port::write ─▶ UART
//! ```

use core::cell::Cell;
use core::fmt;

use cortex_m::interrupt::{self, InterruptNumber, Mutex};
use cortex_m::peripheral::NVIC;
use embedded_io::{ErrorKind, ErrorType, Read, Write};
use heapless::spsc::{Consumer, Producer, Queue};
use static_cell::ConstStaticCell;

use crate::board::{OpenError, QUEUE_LENGTH};

/// Holds the bytes that arrive during a search or a reply. If it is full, they wait in the UART.
static RECEIVED: ConstStaticCell<Queue<Received, QUEUE_LENGTH>> =
    ConstStaticCell::new(Queue::new());

/// A loss travels through the queue like a byte, so it keeps its place in the stream.
pub type Received = Result<u8, BytesLost>;

/// The UART has lost or damaged bytes.
#[derive(Clone, Copy, Debug, defmt::Format)]
pub struct BytesLost;

impl fmt::Display for BytesLost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("bytes were lost or damaged")
    }
}

impl core::error::Error for BytesLost {}

impl embedded_io::Error for BytesLost {
    fn kind(&self) -> ErrorKind {
        ErrorKind::InvalidData
    }
}

/// What a board with a UART supplies. The two halves touch different registers, so the interrupt handler
/// can receive while the main thread sends.
pub trait Uart {
    /// The interrupt is pending for as long as `receive` has something to give.
    fn interrupt() -> impl InterruptNumber;

    /// Does not wait. No byte that follows a loss may come out before that loss.
    fn receive() -> Option<Received>;

    /// Waits until the UART has taken the byte.
    fn send(&mut self, byte: u8);
}

/// The end of the queue that the interrupt handler writes to. `Port::new` puts it here.
static PRODUCER: Mutex<Cell<Option<Producer<'static, Received>>>> = Mutex::new(Cell::new(None));

/// The body of the board's interrupt handler. A call takes one byte, so that it is always short.
pub fn on_interrupt<U: Uart>() {
    interrupt::free(|section| {
        let Some(mut producer) = PRODUCER.borrow(section).take() else { return };
        if !producer.ready() {
            // The queue is full, so the byte has to wait in the UART until `read` has made room. If
            // that takes too long, the UART reports an overrun by itself.
            NVIC::mask(U::interrupt());
        } else if let Some(received) = U::receive() {
            // There is room: `ready` has just said so, and only this handler adds.
            let _ = producer.enqueue(received);
        }
        PRODUCER.borrow(section).set(Some(producer));
    });
}

pub struct Port<U> {
    uart: U,
    consumer: Consumer<'static, Received>,
}

impl<U: Uart> Port<U> {
    pub fn new(uart: U) -> Result<Self, OpenError> {
        let queue = RECEIVED.try_take().ok_or(OpenError::AlreadyOpen)?;
        let (producer, consumer) = queue.split();
        interrupt::free(|section| PRODUCER.borrow(section).set(Some(producer)));
        Self::listen();
        Ok(Self { uart, consumer })
    }

    fn listen() {
        // SAFETY: no critical section here relies on this interrupt being masked.
        unsafe { NVIC::unmask(U::interrupt()) }
    }
}

impl<U> ErrorType for Port<U> {
    type Error = BytesLost;
}

impl<U: Uart> Read for Port<U> {
    /// A read gives only one byte, so that a loss is never reported ahead of a byte.
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, BytesLost> {
        let Some(first) = buffer.first_mut() else { return Ok(0) };
        loop {
            if let Some(received) = self.consumer.dequeue() {
                Self::listen();
                *first = received?;
                return Ok(1);
            }
            // With interrupts off, no byte can arrive between the check and the sleep. A pending
            // interrupt still wakes the core.
            interrupt::free(|_| {
                if !self.consumer.ready() {
                    cortex_m::asm::wfi();
                }
            });
        }
    }
}

impl<U: Uart> Write for Port<U> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, BytesLost> {
        for &byte in bytes {
            self.uart.send(byte);
        }
        Ok(bytes.len())
    }

    /// Nothing is buffered but the byte that the UART is sending.
    fn flush(&mut self) -> Result<(), BytesLost> {
        Ok(())
    }
}
