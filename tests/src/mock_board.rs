//! A board on a pseudo-terminal, which follows a script.

use std::fs::{self, File};
use std::io::{BufRead as _, BufReader, Write as _};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::thread;
use std::time::Duration;

use crate::program::{Ran, run, with_arguments};
use crate::terminal::pseudo_terminal;

pub const READY: &str = "Ready: dungeon 9.9.9, up to 30x30x30\r\n";
pub const FIRST: &str = "Escaped in 11 minute(s).\n";
pub const WRONG: &str = "Escaped in 2 minute(s).\r\n";

/// The last bytes of the sample's two cases.
pub const CASE_1: &str = "####E\n";
pub const CASE_2: &str = "#E#\n###\n";

pub type Script<'a> = &'a [(&'a str, &'a str)];

/// The mock waits for each cue and gives its reply. After the last it is silent, or `unplugged`.
fn play(mut board: &File, script: Script<'_>, unplugged: bool) {
    let (mut reader, mut heard) = (BufReader::new(board), Vec::new());
    for (cue, reply) in script {
        heard.clear();
        while !heard.ends_with(cue.as_bytes()) {
            let read = reader.read_until(*cue.as_bytes().last().unwrap(), &mut heard);
            assert!(read.is_ok_and(|count| count > 0), "{cue:?} never came");
        }
        board.write_all(reply.as_bytes()).unwrap();
    }
    while !unplugged && reader.skip_until(0).is_ok_and(|count| count > 0) {}
}

/// After each script but the last, the port goes away for a moment, as when a Pico restarts.
pub fn with_restarts(
    dungeon: &Path,
    options: &str,
    input: &str,
    scripts: &[Script<'_>],
    unplugged: bool,
) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let port = &folder.path().join("port");
    let terminals = scripts.iter().map(|_| pseudo_terminal());
    let (boards, host_ends): (Vec<_>, Vec<_>) =
        terminals.map(|(board, host_end, path)| ((board, path), host_end)).unzip();
    symlink(&boards[0].1, port).unwrap();
    thread::scope(|scope| {
        scope.spawn(move || {
            for (index, (board, path)) in boards.into_iter().enumerate() {
                if index > 0 {
                    thread::sleep(Duration::from_millis(200));
                    fs::remove_file(port).and_then(|()| symlink(path, port)).unwrap();
                }
                play(&board, scripts[index], unplugged || index + 1 < scripts.len());
            }
        });
        let mut host = with_arguments(dungeon, &format!("board --timeout 60 {options} --port"));
        let ran = run(host.arg(port), input);
        drop(host_ends);
        ran
    })
}

pub fn with_mock(
    dungeon: &Path,
    options: &str,
    input: &str,
    script: Script<'_>,
    unplugged: bool,
) -> Ran {
    with_restarts(dungeon, options, input, &[script], unplugged)
}
