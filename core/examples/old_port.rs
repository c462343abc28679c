//! Serves on a port of `embedded-io` 0.6. To Rust, its traits are not those of version 0.7.
//!
//! In your `Cargo.toml`, write `embedded-io-06 = { package = "embedded-io", version = "0.6" }`.

use dungeon_core::embedded_io::{ErrorKind, ErrorType, Read, Write};
use dungeon_core::{Dungeon, ServeError, serve_with};
use static_cell::ConstStaticCell;

/// Gives a port of version 0.6 the traits of version 0.7. This is the part to copy.
struct Old<P>(P);

impl<P> ErrorType for Old<P> {
    type Error = ErrorKind;
}

impl<P: embedded_io_06::Read> Read for Old<P> {
    /// Any error of a UART means lost bytes, which `serve` knows as `InvalidData`.
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        self.0.read(buffer).map_err(|_| ErrorKind::InvalidData)
    }
}

impl<P: embedded_io_06::Write> Write for Old<P> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        loop {
            match self.0.write(bytes) {
                // Some HALs give this while the UART is busy, where they should wait.
                Ok(0) if !bytes.is_empty() => {}
                written => return written.map_err(|_| ErrorKind::Other),
            }
        }
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        self.0.flush().map_err(|_| ErrorKind::Other)
    }
}

/// It stands in for a HAL's UART, which is busy at every second write.
struct Uart {
    input: &'static [u8],
    output: String,
    is_busy: bool,
}

impl embedded_io_06::ErrorType for Uart {
    type Error = core::convert::Infallible;
}

impl embedded_io_06::Read for Uart {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Self::Error> {
        embedded_io_06::Read::read(&mut self.input, buffer)
    }
}

impl embedded_io_06::Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Self::Error> {
        self.is_busy = !self.is_busy;
        if self.is_busy {
            return Ok(0);
        }
        let Some(&byte) = bytes.first() else { return Ok(0) };
        self.output.push(char::from(byte));
        Ok(1)
    }

    fn flush(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

fn replies() -> Result<String, ServeError<ErrorKind>> {
    // On a chip, the stack has no room for a dungeon.
    static DUNGEON: ConstStaticCell<Dungeon> = ConstStaticCell::new(Dungeon::new());
    let uart = Uart { input: b"1 1 3\nS.E\n", output: String::new(), is_busy: false };
    let mut port = Old(uart);
    // Every read error of a UART means that bytes were lost.
    serve_with(&mut port, DUNGEON.take(), |_error| true)?;
    Ok(port.0.output)
}

fn main() -> Result<(), ServeError<ErrorKind>> {
    print!("{}", replies()?);
    Ok(())
}

#[test]
fn it_answers_through_a_busy_uart() {
    assert!(replies().unwrap().ends_with("\r\nEscaped in 2 minute(s).\r\n"));
}
