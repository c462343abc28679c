//! A port of which the compiler must assume that it can give any result.

use core::hint::black_box;

use embedded_io::{ErrorKind, ErrorType, Read, Write};

pub struct AnyPort;

impl ErrorType for AnyPort {
    type Error = ErrorKind;
}

macro_rules! implement {
    ($read:path, $write:path $(, $async:tt)?) => {
        impl $read for AnyPort {
            $($async)? fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
                black_box(buffer);
                black_box(Ok(0))
            }
        }

        impl $write for AnyPort {
            $($async)? fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
                black_box(Ok(black_box(bytes).len()))
            }

            $($async)? fn flush(&mut self) -> Result<(), ErrorKind> {
                black_box(Ok(()))
            }
        }
    };
}

implement!(Read, Write);
implement!(embedded_io_async::Read, embedded_io_async::Write, async);
