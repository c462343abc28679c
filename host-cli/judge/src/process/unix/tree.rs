//! Finds, measures and kills all the processes under one launcher.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use nix::sys::signal::{self, Signal, killpg};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use crate::process::Usage;

/// A process that has not ended by then is stuck in the kernel, and waiting will not help.
const TIME_TO_END: Duration = Duration::from_secs(5);

/// What they are using now, without the launcher.
pub fn usage(launcher: u32) -> Usage {
    members(&snapshot(), launcher).fold(Usage::default(), |sum, process| Usage {
        time: sum.time + Duration::from_millis(process.accumulated_cpu_time()),
        memory: sum.memory + process.memory(),
        processes: sum.processes + usize::from(process.status() != ProcessStatus::Zombie),
        is_busy: sum.is_busy || is_running(process),
    })
}

/// Leaves the launcher alive, because orphans can be found only while it lives.
pub fn kill(launcher: u32) {
    // One call stops the whole group, however fast it forks. Any of them may be gone already.
    let _ = killpg(raw(launcher), Signal::SIGSTOP);
    // The launcher is in that group, but has to stay awake: if the judge is killed during the loop
    // below, the launcher ends the rest.
    let _ = signal::kill(raw(launcher), Signal::SIGCONT);
    let deadline = Instant::now() + TIME_TO_END;
    let mut killed = HashSet::new();
    loop {
        let mut is_over = true;
        for process in members(&snapshot(), launcher) {
            // Even a zombie may have threads that still run.
            let _ = signal::kill(raw(process.pid().as_u32()), Signal::SIGKILL);
            // A new one may have forked after the list was made, so look once more.
            let is_new = killed.insert(process.pid());
            if is_new || process.status() != ProcessStatus::Zombie {
                is_over = false;
            }
        }
        if is_over || Instant::now() > deadline {
            break;
        }
    }
    // A member may have stopped its own group again, before it was killed.
    let _ = signal::kill(raw(launcher), Signal::SIGCONT);
}

/// macOS calls every process runnable, so this says nothing there.
fn is_running(process: &Process) -> bool {
    cfg!(target_os = "linux") && process.status() == ProcessStatus::Run
}

fn snapshot() -> System {
    // Otherwise sysinfo keeps a file open for every process on the machine.
    sysinfo::set_open_files_limit(0);
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
    let mut system = System::new();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    system
}

/// The launcher's session, and the descendants of that.
fn members(system: &System, launcher: u32) -> impl Iterator<Item = &Process> {
    let all = system.processes();
    let launcher = Pid::from_u32(launcher);
    let in_session = all.values().filter(|process| process.session_id() == Some(launcher));
    let mut members: HashSet<Pid> = in_session.map(Process::pid).collect();
    loop {
        let has_member_parent =
            |process: &&Process| process.parent().is_some_and(|parent| members.contains(&parent));
        let children: Vec<Pid> = all.values().filter(has_member_parent).map(Process::pid).collect();
        let known = members.len();
        members.extend(children);
        if members.len() == known {
            return members.into_iter().filter(move |&pid| pid != launcher).map(|pid| &all[&pid]);
        }
    }
}

fn raw(id: u32) -> nix::unistd::Pid {
    nix::unistd::Pid::from_raw(id.cast_signed())
}
