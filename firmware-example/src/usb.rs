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

/// The pair that hobby CDC devices share. `dungeon board` looks for it with this serial number.
const IDENTITY: UsbVidPid = UsbVidPid(0x16c0, 0x27dd);
const SERIAL_NUMBER: &str = "DUNGEON";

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
    pub fn new(bus: &'static UsbBusAllocator<B>, sleep: fn()) -> Option<Self> {
        let serial = SerialPort::new(bus);
        let names = [StringDescriptors::default().product("dungeon").serial_number(SERIAL_NUMBER)];
        let builder = UsbDeviceBuilder::new(bus, IDENTITY).strings(&names).ok()?;
        let device =
            builder.max_packet_size_0(PACKET as u8).ok()?.device_class(USB_CLASS_CDC).build();
        Some(Self { device, serial, sleep, has_lost_bytes: false })
    }

    /// Answers the host's requests. Call this every few milliseconds.
    fn poll(&mut self) {
        let was_reset = self.device.state() == UsbDeviceState::Default;
        self.device.poll(&mut [&mut self.serial]);
        let is_reset = self.device.state() == UsbDeviceState::Default;
        self.has_lost_bytes |= is_reset && !was_reset;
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

    /// `poll` sends what is buffered, and every wait polls.
    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}

/// Like `dungeon_core::serve`, but it serves USB between the steps of a search.
pub fn serve<B: UsbBus>(port: &mut Port<B>, dungeon: &mut Dungeon) -> Result<(), ErrorKind> {
    let mut protocol = Protocol::new(dungeon);
    let (mut packet, mut waiting, mut has_read) = ([0; PACKET], 0..0, false);
    loop {
        match protocol.poll() {
            Action::Send(bytes) => {
                let count = port.write(bytes)?;
                protocol.sent(count);
            }
            Action::Receive if waiting.is_empty() => {
                waiting = 0..port.read(&mut packet)?;
                // Resets before the first byte are part of plugging in, and lose nothing.
                if core::mem::take(&mut port.has_lost_bytes) && has_read {
                    protocol.bytes_lost();
                }
                has_read = true;
            }
            Action::Receive => waiting.start += protocol.receive(&packet[waiting.clone()]),
            Action::Work => port.poll(),
            Action::Done => return Ok(()),
        }
    }
}
