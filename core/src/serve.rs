//! The serial protocol: judge text in, one line out for each case.

use core::fmt;

use embedded_io::{Error as _, ErrorKind, Read, Write};

use crate::protocol::{ASK_ROUTE, CAPACITY, ERROR, READY, RESTART, ROUTE};
use crate::{Event, FixedDungeon, ParseError, Parser, Word};

/// Why [`serve`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ServeError<E> {
    /// The port failed.
    Port(E),
    /// The port accepted no bytes, which `embedded_io` does not allow.
    WriteZero,
}

impl<E: fmt::Display> fmt::Display for ServeError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Port(error) => write!(f, "the port failed: {error}"),
            Self::WriteZero => f.write_str("the port accepted no bytes"),
        }
    }
}

impl<E: core::error::Error> core::error::Error for ServeError<E> {}

/// Answers the cases that arrive on `port`, until its input ends.
///
/// | in | out, with CRLF |
/// |---|---|
/// | nothing yet, or Ctrl-C, which drops a half-read case | `Ready: dungeon VERSION, up to 30x30x30` |
/// | a case's last row | the judge's answer |
/// | Ctrl-R | `Route: east 4, south 3, up 1` for the case just answered, or `Route: none` |
/// | bad input | `Error: …`; it continues at the next line of exactly three numbers |
///
/// A port reports lost or damaged bytes as a read error of kind [`ErrorKind::InvalidData`], at
/// their place in the stream. That fails the case, like bad input.
///
/// # Errors
///
/// Any other error of the port, or a write of zero bytes.
pub fn serve<P, W, const L: usize, const R: usize, const C: usize, const S: usize>(
    port: &mut P,
    dungeon: &mut FixedDungeon<W, L, R, C, S>,
) -> Result<(), ServeError<P::Error>>
where
    P: Read + Write,
    W: Word,
{
    let parser = Parser::new(FixedDungeon::<W, L, R, C, S>::CAPACITY);
    let mut server = Server { port, dungeon, parser, answered: false };
    server.restart()?;
    let mut buffer = [0; 16];
    loop {
        match server.port.read(&mut buffer) {
            Ok(0) => return server.finish(),
            Ok(count) => buffer.iter().take(count).try_for_each(|&byte| server.receive(byte))?,
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                let error = server.parser.bytes_lost();
                server.report(Err(error))?;
            }
            Err(error) => return Err(ServeError::Port(error)),
        }
    }
}

struct Server<'a, P, D> {
    port: &'a mut P,
    dungeon: &'a mut D,
    parser: Parser,
    /// Whether `dungeon` holds the last case that came, whole.
    answered: bool,
}

impl<P: Write, W: Word, const L: usize, const R: usize, const C: usize, const S: usize>
    Server<'_, P, FixedDungeon<W, L, R, C, S>>
{
    fn restart(&mut self) -> Result<(), ServeError<P::Error>> {
        let capacity = FixedDungeon::<W, L, R, C, S>::CAPACITY;
        self.parser = Parser::new(capacity);
        send(self.port, format_args!("{READY}{}{CAPACITY}{capacity}", env!("CARGO_PKG_VERSION")))
    }

    fn receive(&mut self, byte: u8) -> Result<(), ServeError<P::Error>> {
        match byte {
            RESTART => self.restart(),
            ASK_ROUTE => match self.answered.then(|| self.dungeon.route()) {
                Some(Ok(Some(route))) => send(self.port, format_args!("{ROUTE}{route}")),
                _ => send(self.port, format_args!("{ROUTE}none")),
            },
            _ => {
                let mut input = &[byte][..];
                while let Some(parsed) = self.parser.push(&mut input, self.dungeon).transpose() {
                    self.report(parsed)?;
                }
                Ok(())
            }
        }
    }

    fn finish(&mut self) -> Result<(), ServeError<P::Error>> {
        loop {
            match self.parser.finish(self.dungeon) {
                Ok(Event::End) => return Ok(()),
                parsed => self.report(parsed)?,
            }
        }
    }

    fn report(&mut self, parsed: Result<Event, ParseError>) -> Result<(), ServeError<P::Error>> {
        if !matches!(parsed, Ok(Event::End)) {
            self.answered = matches!(parsed, Ok(Event::Case));
        }
        match parsed {
            // The parser lets no case through without its start and its exit.
            Ok(Event::Case) => self
                .dungeon
                .solve()
                .map_or(Ok(()), |outcome| send(self.port, format_args!("{outcome}"))),
            Ok(Event::Header(_) | Event::End) => Ok(()),
            Err(error) => send(self.port, format_args!("{ERROR}{error}")),
        }
    }
}

/// Sends one line. The port's own `write_fmt` would panic on a write of zero bytes.
fn send<P: Write>(port: &mut P, line: fmt::Arguments<'_>) -> Result<(), ServeError<P::Error>> {
    let mut sender = Sender { port, error: None };
    match fmt::write(&mut sender, format_args!("{line}\r\n")) {
        Ok(()) => sender.port.flush().map_err(ServeError::Port),
        Err(fmt::Error) => Err(sender.error.map_or(ServeError::WriteZero, ServeError::Port)),
    }
}

struct Sender<'a, P: Write> {
    port: &'a mut P,
    error: Option<P::Error>,
}

impl<P: Write> fmt::Write for Sender<'_, P> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut rest = text.as_bytes();
        while !rest.is_empty() {
            match self.port.write(rest) {
                Ok(0) => return Err(fmt::Error),
                Ok(count) => rest = rest.get(count..).unwrap_or_default(),
                Err(error) => {
                    self.error = Some(error);
                    return Err(fmt::Error);
                }
            }
        }
        Ok(())
    }
}
