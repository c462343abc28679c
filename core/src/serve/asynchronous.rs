//! The protocol over an async port.

use core::task::Poll;

use embedded_io_async::{Read, Write};

use super::ServeError;
use super::protocol::{Action, Protocol};
use super::server::{Server, is_invalid_data, unless_interrupted};
use crate::{FixedDungeon, Word};

/// [`serve`](crate::serve) for an async port. Other tasks run between the steps of a search.
///
/// It needs the feature `async`.
///
/// # Errors
///
/// An error of the port, or a write of zero bytes.
pub async fn serve_async<
    P,
    W,
    const LEVELS: usize,
    const ROWS: usize,
    const COLUMNS: usize,
    const SLOTS: usize,
>(
    port: &mut P,
    dungeon: &mut FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>,
) -> Result<(), ServeError<P::Error>>
where
    P: Read + Write,
    W: Word,
{
    serve_async_with(port, dungeon, is_invalid_data).await
}

/// Like [`serve_async`], but `is_loss` says which read errors mean lost bytes.
///
/// It needs the feature `async`.
///
/// # Errors
///
/// Any other error of the port, or a write of zero bytes.
pub async fn serve_async_with<
    P,
    W,
    const LEVELS: usize,
    const ROWS: usize,
    const COLUMNS: usize,
    const SLOTS: usize,
>(
    port: &mut P,
    dungeon: &mut FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>,
    mut is_loss: impl FnMut(&P::Error) -> bool,
) -> Result<(), ServeError<P::Error>>
where
    P: Read + Write,
    W: Word,
{
    let mut protocol = Protocol::new(dungeon);
    let mut server = Server::new(&mut protocol);
    loop {
        match server.protocol.poll() {
            Action::Send(bytes) => {
                let written = port.write(bytes).await;
                let has_ended_line = server.after_write(written)?;
                if has_ended_line {
                    while unless_interrupted(port.flush().await)?.is_none() {}
                }
            }
            Action::Receive => {
                let had_input = server.give_input();
                if !had_input {
                    let read = port.read(&mut server.input).await;
                    server.after_read(read, &mut is_loss)?;
                }
            }
            Action::Work => {}
            Action::Done => return Ok(()),
        }
        // The loop pauses after a read or a write too, because a buffered port may never wait.
        let_other_tasks_run().await;
    }
}

fn let_other_tasks_run() -> impl Future<Output = ()> {
    let mut has_waited = false;
    core::future::poll_fn(move |context| {
        if has_waited {
            return Poll::Ready(());
        }
        has_waited = true;
        // This asks the executor to come back as soon as the other tasks have had their turn.
        context.waker().wake_by_ref();
        Poll::Pending
    })
}
