//! Ctrl-C and other signals that end the program. They wait for a file that is being written.

use std::io;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

type CleanUp = Box<dyn FnOnce() + Send>;

struct State {
    is_catching: bool,
    delays: usize,
    clean_ups: Vec<CleanUp>,
}

static STATE: Mutex<State> =
    Mutex::new(State { is_catching: false, delays: 0, clean_ups: Vec::new() });
static A_DELAY_HAS_ENDED: Condvar = Condvar::new();

/// While this lives, no signal ends the program. So nothing that waits may happen meanwhile.
#[must_use]
pub struct Delay(());

pub fn delay() -> io::Result<Delay> {
    catching()?.delays += 1;
    Ok(Delay(()))
}

impl Drop for Delay {
    fn drop(&mut self) {
        state().delays -= 1;
        A_DELAY_HAS_ENDED.notify_all();
    }
}

/// Runs `clean_up` when a signal is about to end the program.
pub fn before_the_end(clean_up: impl FnOnce() + Send + 'static) -> io::Result<()> {
    catching()?.clean_ups.push(Box::new(clean_up));
    Ok(())
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn catching() -> io::Result<MutexGuard<'static, State>> {
    let mut state = state();
    if !state.is_catching {
        system::catch(prepare_the_end)?;
        state.is_catching = true;
    }
    Ok(state)
}

fn prepare_the_end() {
    let waited = A_DELAY_HAS_ENDED.wait_while(state(), |state| state.delays > 0);
    let mut state = waited.unwrap_or_else(PoisonError::into_inner);
    for clean_up in state.clean_ups.drain(..) {
        clean_up();
    }
    // The state stays locked, so that no other write begins.
    std::mem::forget(state);
}

#[cfg(unix)]
mod system {
    use std::sync::Arc;
    use std::{io, thread};

    use nix::sys::signal::{SigHandler, Signal, signal};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    pub fn catch(prepare_the_end: fn()) -> io::Result<()> {
        // With a handler, a write above the limit on a file's size fails, and can be undone.
        signal_hook::flag::register(SIGXFSZ, Arc::default())?;
        let mut signals = Signals::new([SIGINT, SIGQUIT, SIGTERM])?;
        if !is_hangup_ignored()? {
            signals.add_signal(SIGHUP)?;
        }
        thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                prepare_the_end();
                // Ending by the signal, and not with an exit code, stops a shell's loop too.
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
        Ok(())
    }

    /// Under `nohup` it is, and it has to stay so. Otherwise it is ignored until a handler is added.
    #[expect(unsafe_code, reason = "the only way to read a signal's handling is to set it")]
    fn is_hangup_ignored() -> io::Result<bool> {
        // SAFETY: no handler is installed, and the old one is not called.
        let old = unsafe { signal(Signal::SIGHUP, SigHandler::SigIgn) }?;
        Ok(matches!(old, SigHandler::SigIgn))
    }
}

#[cfg(windows)]
mod system {
    use std::io;

    use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;

    pub fn catch(prepare_the_end: fn()) -> io::Result<()> {
        let handler = move || {
            prepare_the_end();
            std::process::exit(STATUS_CONTROL_C_EXIT);
        };
        ctrlc::set_handler(handler).map_err(io::Error::other)
    }
}
