//! Finds, measures and ends all the processes that the program under test has started.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, waitpid};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

/// A process that has not died by then is stuck in the kernel, and waiting will not help.
const TIME_TO_DIE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Usage {
    pub time: Duration,
    /// Resident, in bytes.
    pub memory: u64,
    pub processes: usize,
}

pub struct ProcessTree {
    system: System,
    judge: Pid,
    /// Children that the judge came with, from a shell that ran it by `exec`.
    inherited: HashSet<Pid>,
}

impl ProcessTree {
    pub fn new() -> Self {
        // Orphans then become the judge's children, so even a daemon can be found.
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(true);
        // Or it keeps a file open for every process on the machine.
        sysinfo::set_open_files_limit(0);
        let judge = Pid::from_u32(std::process::id());
        let mut tree = Self { system: System::new(), judge, inherited: HashSet::new() };
        tree.refresh();
        let children = tree.system.processes().values().filter(|p| p.parent() == Some(judge));
        tree.inherited = children.map(Process::pid).collect();
        tree
    }

    /// What the program that began as `leader` is using now.
    pub fn usage(&mut self, leader: u32) -> Usage {
        self.members(leader).fold(Usage::default(), |sum, process| Usage {
            time: sum.time + Duration::from_millis(process.accumulated_cpu_time()),
            memory: sum.memory + process.memory(),
            processes: sum.processes + 1,
        })
    }

    /// Kills them all. The leader is left for its own waiter to reap.
    pub fn end(&mut self, leader: u32) {
        // One call takes the whole group, however fast it forks. Each may be gone already.
        let _ = killpg(raw(Pid::from_u32(leader)), Signal::SIGKILL);
        let deadline = Instant::now() + TIME_TO_DIE;
        let judge = self.judge;
        while Instant::now() < deadline {
            let mut is_over = true;
            for process in self.members(leader) {
                let pid = raw(process.pid());
                let is_dead = process.status() == ProcessStatus::Zombie;
                // Even a zombie may have threads that still run.
                let _ = kill(pid, Signal::SIGKILL);
                let is_orphan = process.parent() == Some(judge) && process.pid().as_u32() != leader;
                if is_orphan {
                    let _ = waitpid(pid, Some(WaitPidFlag::WNOHANG));
                }
                // An orphan may have forked after the list was made, so look once more.
                is_over &= is_dead && !is_orphan;
            }
            if is_over {
                return;
            }
        }
    }

    fn refresh(&mut self) {
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    }

    fn members(&mut self, leader: u32) -> impl Iterator<Item = &Process> {
        self.refresh();
        let tree = &*self;
        let own_session = tree.system.process(tree.judge).and_then(Process::session_id);
        // The program cannot join the judge's session, so what is in there is not its.
        let is_root = move |process: &Process| {
            let session = process.session_id();
            let is_child = process.parent() == Some(tree.judge);
            session == Some(Pid::from_u32(leader))
                || is_child && session != own_session && !tree.inherited.contains(&process.pid())
        };
        let all = tree.system.processes();
        let mut members: HashSet<Pid> =
            all.values().filter(|p| is_root(p)).map(Process::pid).collect();
        loop {
            let has_member_parent = |p: &&Process| p.parent().is_some_and(|p| members.contains(&p));
            let children: Vec<Pid> =
                all.values().filter(has_member_parent).map(Process::pid).collect();
            let known = members.len();
            members.extend(children);
            if members.len() == known {
                return members.into_iter().map(|pid| &all[&pid]);
            }
        }
    }
}

fn raw(pid: Pid) -> nix::unistd::Pid {
    nix::unistd::Pid::from_raw(pid.as_u32().cast_signed())
}
