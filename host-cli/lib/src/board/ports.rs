//! The machine's serial ports, and which of them are known boards. No port is opened here.

use serialport::{SerialPortInfo, SerialPortType, UsbPortInfo};

use crate::error::Error;

/// How a board shows itself on USB.
struct Known {
    name: &'static str,
    vendor: u16,
    product: u16,
    /// It has to match too, if other devices have the same vendor and product.
    serial_number: Option<&'static str>,
}

const KNOWN: &[Known] = &[
    Known { name: "micro:bit", vendor: 0x0d28, product: 0x0204, serial_number: None },
    Known { name: "Nucleo", vendor: 0x0483, product: 0x374b, serial_number: None },
    Known { name: "Nucleo", vendor: 0x0483, product: 0x3752, serial_number: None },
    // The Pico 2 shows itself in the same way.
    Known { name: "Pico", vendor: 0x16c0, product: 0x27dd, serial_number: Some("DUNGEON") },
];

impl Known {
    fn matches(&self, usb: &UsbPortInfo) -> bool {
        let found = usb.serial_number.as_deref().unwrap_or_default();
        let has_serial = self.serial_number.is_none_or(|wanted| found.eq_ignore_ascii_case(wanted));
        usb.vid == self.vendor && usb.pid == self.product && has_serial
    }
}

pub struct Port(SerialPortInfo);

impl Port {
    pub fn path(&self) -> &str {
        &self.0.port_name
    }

    pub fn board(&self) -> Option<&'static str> {
        let SerialPortType::UsbPort(usb) = &self.0.port_type else { return None };
        // macOS lists each port twice, and the `tty.` one waits for a modem.
        if self.path().starts_with("/dev/tty.") {
            return None;
        }
        let known = KNOWN.iter().find(|known| known.matches(usb))?;
        Some(known.name)
    }

    pub fn description(&self) -> String {
        let SerialPortType::UsbPort(usb) = &self.0.port_type else { return self.path().to_owned() };
        let product = usb.product.as_deref().unwrap_or_default();
        format!("{}  USB {:04x}:{:04x} {product}", self.path(), usb.vid, usb.pid)
    }
}

pub fn list() -> Result<Vec<Port>, Error> {
    // serialport panics without this folder, which some containers do not have.
    if cfg!(target_os = "linux") {
        let failed = |cause| Error::machine("cannot list the serial ports: /sys/class/tty", cause);
        std::fs::read_dir("/sys/class/tty").map_err(failed)?;
    }
    let mut ports = serialport::available_ports()
        .map_err(|cause| Error::machine("cannot list the serial ports", cause))?;
    ports.sort_by(|one, other| one.port_name.cmp(&other.port_name));
    Ok(ports.into_iter().map(Port).collect())
}

/// The only known board among `ports`, or else the reason why there is none.
pub fn only_board(ports: &[Port]) -> Result<&Port, &'static str> {
    let mut boards = ports.iter().filter(|port| port.board().is_some());
    match (boards.next(), boards.next()) {
        (Some(port), None) => Ok(port),
        (None, _) => Err("no known board is plugged in"),
        _ => Err("more than one known board is plugged in"),
    }
}

/// The path of a board's port, and where it comes from.
pub enum Place {
    Named(String),
    Found(String),
}

impl Place {
    pub fn path(&self) -> &str {
        let (Self::Named(path) | Self::Found(path)) = self;
        path
    }

    /// A board may come back under another name, and another device may have taken its old one.
    pub(super) fn find_again(&self) -> Result<String, String> {
        match self {
            Self::Named(path) => Ok(path.clone()),
            Self::Found(_) => {
                let ports = list().map_err(|error| error.to_string())?;
                Ok(only_board(&ports)?.path().to_owned())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn port(path: &str, vid: u16, pid: u16, serial: &str) -> Port {
        let serial_number = Some(serial.to_owned());
        let usb = UsbPortInfo { vid, pid, serial_number, manufacturer: None, product: None };
        Port(SerialPortInfo { port_name: path.into(), port_type: SerialPortType::UsbPort(usb) })
    }

    #[test]
    fn only_a_single_known_board_is_picked() {
        let mut ports =
            vec![port("printer", 0x1a86, 0x7523, ""), port("other", 0x16c0, 0x27dd, "TEST")];
        assert_eq!(only_board(&ports).err(), Some("no known board is plugged in"));
        ports.extend(
            ["/dev/tty.pico", "/dev/cu.pico"].map(|path| port(path, 0x16c0, 0x27dd, "DUNGEON")),
        );
        assert_eq!(only_board(&ports).map(Port::path), Ok("/dev/cu.pico"));
        ports.push(port("COM3", 0x0d28, 0x0204, "9904"));
        assert_eq!(only_board(&ports).err(), Some("more than one known board is plugged in"));
    }
}
