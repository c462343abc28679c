//! Starts, measures and kills a program on Windows, in a job object.

#![expect(unsafe_code, reason = "a few system calls have no safe wrapper")]

use std::io;
use std::os::windows::io::{AsHandle as _, AsRawHandle as _, FromRawHandle as _, OwnedHandle};
use std::os::windows::process::CommandExt as _;
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdout, Command};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use win32job::ExtendedLimitInfo;
use win32job::utils::{ProcessMemoryCounters, get_process_memory_info};
use windows_sys::Win32::Foundation::{
    HANDLE, STATUS_ACCESS_VIOLATION, STATUS_DLL_INIT_FAILED, STATUS_DLL_NOT_FOUND,
    STATUS_ENTRYPOINT_NOT_FOUND, STATUS_INVALID_IMAGE_FORMAT, STATUS_ORDINAL_NOT_FOUND,
    STATUS_STACK_OVERFLOW,
};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::TerminateJobObject;
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
    PROCESS_VM_READ,
};

use super::{Exit, Job, NOT_LOADED, STACK_OVERFLOW, Usage};
use crate::lock::lock;

/// A folder cannot be removed while a program in it is still ending.
const TIME_TO_END: Duration = Duration::from_secs(5);

// SAFETY: this is its signature. `std` gives no handle of the thread, which `ResumeThread` needs.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// A program and all that it has started. The system kills them if the judge dies.
pub struct Process {
    job: win32job::Job,
    child: Mutex<Child>,
    handle: OwnedHandle,
}

pub struct Started {
    pub process: Process,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

impl Process {
    pub fn start(_own_path: &Path, job: Job<'_>, fresh: &Path) -> io::Result<Started> {
        let Job { program, input, .. } = job;
        // SAFETY: it only sets flags. Children inherit them, so a crash opens no dialog.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        let job = win32job::Job::create_with_limit_info(
            ExtendedLimitInfo::new().limit_kill_on_job_close(),
        )?;
        let mut command = Command::new(&program.path);
        program.configure(command.args(&program.command[1..]), input, fresh);
        // The program starts suspended, so that it cannot start a child before it is in the job.
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
            let _ = child.kill();
            return Err(error.into());
        }
        // SAFETY: the handle is open for as long as `child` lives.
        if unsafe { NtResumeProcess(child.as_raw_handle()) } < 0 {
            return Err(io::Error::other("it could not be resumed"));
        }
        let stdout = child.stdout.take().expect("it is piped");
        let stderr = child.stderr.take().expect("it is piped");
        let handle = child.as_handle().try_clone_to_owned()?;
        Ok(Started { process: Self { job, child: Mutex::new(child), handle }, stdout, stderr })
    }

    /// Waits for the program itself to end.
    pub fn wait(&self) -> io::Result<(Exit, Usage)> {
        let status = lock(&self.child).wait()?;
        let exit = match status.code().unwrap_or(1) {
            STATUS_ACCESS_VIOLATION => Exit::Crash(
                "it crashed with an access violation: often an index out of bounds".into(),
            ),
            STATUS_STACK_OVERFLOW => Exit::Crash(format!("it {STACK_OVERFLOW}")),
            STATUS_DLL_NOT_FOUND
            | STATUS_DLL_INIT_FAILED
            | STATUS_ENTRYPOINT_NOT_FOUND
            | STATUS_ORDINAL_NOT_FOUND
            | STATUS_INVALID_IMAGE_FORMAT => Exit::Crash(NOT_LOADED.into()),
            // The system's own codes begin with 0xC.
            code if code.cast_unsigned() >> 28 == 0xc => {
                Exit::Crash(format!("it crashed with the code {code:#X}"))
            }
            code => Exit::Code(code),
        };
        let peak = memory_of(&self.handle).map_or(0, |memory| memory.peak_working_set_size as u64);
        Ok((exit, Usage { time: self.time(), memory: peak, ..Usage::default() }))
    }

    pub fn usage(&self) -> Usage {
        let members = self.members();
        let memory = members.iter().filter_map(|&id| memory_of(&open(id)?));
        let memory = memory.map(|memory| memory.working_set_size as u64).sum();
        Usage { time: self.time(), memory, processes: members.len(), is_busy: false }
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open for as long as `self` lives.
        unsafe { TerminateJobObject(self.job.handle() as HANDLE, 1) };
        let deadline = Instant::now() + TIME_TO_END;
        while !self.members().is_empty() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn members(&self) -> Vec<usize> {
        self.job.query_process_id_list().unwrap_or_default()
    }

    fn time(&self) -> Duration {
        let used = self.job.query_basic_and_io_accounting_info();
        used.map(|used| used.total_user_time + used.total_kernel_time).unwrap_or_default()
    }
}

/// The bytes of stack that `node.exe` is linked with. Nothing can give a program more.
pub fn most_stack() -> u64 {
    8 << 20
}

fn open(id: usize) -> Option<OwnedHandle> {
    // SAFETY: it takes no pointers, and gives null or a handle that nothing else owns.
    unsafe {
        let handle = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ, 0, id as u32);
        (!handle.is_null()).then(|| OwnedHandle::from_raw_handle(handle))
    }
}

fn memory_of(process: &OwnedHandle) -> Option<ProcessMemoryCounters> {
    get_process_memory_info(process.as_raw_handle() as isize).ok()
}
