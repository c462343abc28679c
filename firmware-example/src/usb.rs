//! An `embedded_io` port over any chip's USB controller, as a CDC serial device.
//!
//! USB has flow control, so no byte is lost during a search, and no queue is needed. While the
//! host has the port closed, a reply waits. The host gets the rest when it opens the port again.

use dungeon_core::Dungeon;
use dungeon_core::protocol::{Action, Protocol};
use embedded_io::{ErrorKind, ErrorType, Read, Write};
use usb_device::bus::{UsbBus, UsbBusAllocator};
use usb_device::prelude::*;
use usbd_serial::{SerialPort, USB_CLASS_CDC};

use crate::board::OpenError;

/// The pair that hobby CDC devices share. Its owner asks for a domain name as the serial number, but
/// every version of `dungeon board` looks for this one.
const IDENTITY: UsbVidPid = UsbVidPid(0x16c0, 0x27dd);
const SERIAL_NUMBER: &str = "DUNGEON";

/// The most bytes in one USB packet.
const PACKET: usize = 64;

pub struct Port<B: UsbBus + 'static> {
    device: UsbDevice<'static, B>,
    serial: SerialPort<'static, B>,
    /// Waits for the controller's next event.
    sleep: fn(),
    /// A reset of the bus drops the bytes that were on their way.
    has_lost_bytes: bool,
}

impl<B: UsbBus> Port<B> {
    pub fn new(bus: &'static UsbBusAllocator<B>, sleep: fn()) -> Result<Self, OpenError> {
        let serial = SerialPort::new(bus);
        let names = [StringDescriptors::default().product("dungeon").serial_number(SERIAL_NUMBER)];
        let refused = |_| OpenError::BadUsbSettings;
        let builder = UsbDeviceBuilder::new(bus, IDENTITY).strings(&names).map_err(refused)?;
        let builder = builder.max_packet_size_0(PACKET as u8).map_err(refused)?;
        let device = builder.device_class(USB_CLASS_CDC).build();
        Ok(Self { device, serial, sleep, has_lost_bytes: false })
    }

    /// Answers the host's requests. Call this every few milliseconds.
    fn poll(&mut self) {
        let was_reset = self.device.state() == UsbDeviceState::Default;
        self.device.poll(&mut [&mut self.serial]);
        let is_reset = self.device.state() == UsbDeviceState::Default;
        if is_reset && !was_reset {
            self.has_lost_bytes = true;
        }
    }

    /// Repeats `attempt` until the host is there and the attempt does not have to wait.
    fn wait_for(
        &mut self,
        mut attempt: impl FnMut(&mut SerialPort<'static, B>) -> Result<usize, UsbError>,
    ) -> Result<usize, ErrorKind> {
        loop {
            self.poll();
            if self.device.state() == UsbDeviceState::Configured {
                match attempt(&mut self.serial) {
                    Ok(0) | Err(UsbError::WouldBlock) => {}
                    result => return result.map_err(|_| ErrorKind::Other),
                }
            }
            (self.sleep)();
        }
    }
}

impl<B: UsbBus> ErrorType for Port<B> {
    type Error = ErrorKind;
}

impl<B: UsbBus> Read for Port<B> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        if buffer.is_empty() { Ok(0) } else { self.wait_for(|serial| serial.read(buffer)) }
    }
}

impl<B: UsbBus> Write for Port<B> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        if bytes.is_empty() { Ok(0) } else { self.wait_for(|serial| serial.write(bytes)) }
    }

    /// Waits until the USB controller has all the bytes.
    fn flush(&mut self) -> Result<(), ErrorKind> {
        // For `wait_for`, a count of 0 would mean that it has to go on waiting.
        self.wait_for(|serial| serial.flush().map(|()| 1))?;
        Ok(())
    }
}

/// Like `dungeon_core::serve`, but it serves USB between the steps of a search.
pub fn serve<B: UsbBus>(port: &mut Port<B>, dungeon: &mut Dungeon) -> Result<(), ErrorKind> {
    let mut protocol = Protocol::new(dungeon);
    let mut packet = [0; PACKET];
    // This is the part of `packet` that the protocol has not taken yet.
    let mut waiting = 0..0;
    let mut has_read = false;
    loop {
        match protocol.poll() {
            Action::Send(bytes) => {
                let count = port.write(bytes)?;
                protocol.sent(count);
            }
            Action::Receive if waiting.is_empty() => {
                let count = port.read(&mut packet)?;
                waiting = 0..count;
                // Resets before the first byte are part of plugging in, and lose nothing.
                if port.has_lost_bytes && has_read {
                    protocol.bytes_lost();
                }
                port.has_lost_bytes = false;
                has_read = true;
            }
            Action::Receive => {
                let taken = protocol.receive(&packet[waiting.clone()]);
                waiting.start += taken;
            }
            Action::Work => port.poll(),
            Action::Done => return Ok(()),
        }
    }
}
