//! `firmware-example/starter`, copied out as the README says, and then broken as an edit would.

use dungeon_tests::cases::SAMPLE_ANSWERS;
use dungeon_tests::mock_board::FIRST;
use dungeon_tests::program::Ran;

use super::recipe::{Recipe, read};

const RUN: &str = "cargo run --locked --release < ../dungeon/host-cli/sample.in";

/// Lines of `main.rs` before which a bug is put in.
const AT_BOOT: &str = "let result = dungeon_core::serve(";
const AT_EACH_BYTE: &str = "*first = byte;";
const AT_EACH_WRITE: &str = "for &byte in bytes {";
const AFTER_EACH_LINE: &str = "Ok(())";

struct Starter(Recipe);

impl Starter {
    fn copy() -> Self {
        let recipe = Recipe::new("starter");
        recipe.run("cp -R ../dungeon/firmware-example/starter/. .").success();
        Self(recipe)
    }

    /// Puts `bug` in before `place`, and gives the number of its line.
    fn put_in(&self, place: &str, bug: &str) -> usize {
        let source = read("firmware-example/starter/src/main.rs");
        let (before, after) = source.split_once(place).expect(place);
        self.0.write("src/main.rs", &format!("{before}{bug} {place}{after}"));
        before.lines().count()
    }

    fn run_with(&self, place: &str, bug: &str, options: &str) -> (Ran, usize) {
        let line = self.put_in(place, bug);
        (self.0.run(&format!("{RUN} -- {options}")), line)
    }
}

/// This is one test, so that all its builds share one folder.
#[test]
fn the_copy_passes_and_each_bug_fails_it_with_its_cause() {
    let starter = Starter::copy();
    it_runs_and_tests_as_it_is(&starter);
    a_damaged_log_is_no_fault(&starter);
    a_wrong_reply_fails(&starter);
    a_panic_shows_its_place(&starter);
    a_hang_shows_its_function(&starter);
    a_test_can_fail(&starter);
    one_changed_line_flashes_a_board(&starter);
}

fn it_runs_and_tests_as_it_is(Starter(recipe): &Starter) {
    assert_eq!(recipe.run(RUN).success(), SAMPLE_ANSWERS);
    // With no `--release`, the stack has to be enough too.
    let debug = recipe.run("cargo run -- --route ../dungeon/host-cli/sample.in");
    assert!(debug.success().contains("\neast 4, "));
    for command in ["cargo test", "cargo test rock", "cargo test -- --nocapture"] {
        assert!(recipe.run(command).success().contains("all tests passed"));
    }
    // In the crate's folder, the settings for the chip must not reach the build of the tool.
    let by_hand = "../dungeon/firmware-example/emulate microbit ../dungeon/host-cli/sample.in \
                   --elf target/thumbv6m-none-eabi/release/starter";
    assert_eq!(recipe.run(by_hand).success(), SAMPLE_ANSWERS);
}

/// The eighth word of the RTT block says where its buffer is, and the tenth how far it is written.
fn a_damaged_log_is_no_fault(starter: &Starter) {
    let bug = "unsafe extern \"C\" { static mut _SEGGER_RTT: [u32; 12]; } \
               unsafe { _SEGGER_RTT[7] = 0x7000_0000; _SEGGER_RTT[9] = 900; } \
               if true { loop { port.write(b\"Ready: dungeon 0, up to 1x1x2\\n\").ok(); \
               while port.next_byte().is_none() {} } }";
    starter.put_in(AT_BOOT, bug);
    starter.0.run("cargo run --release -- --timeout 5 </dev/null").success();
}

fn a_wrong_reply_fails(starter: &Starter) {
    let bug = r#"if bytes.starts_with(b"Trapped") { self.write(b"Escaped in 3 minute(s).\n")?; }"#;
    let (ran, _) = starter.run_with(AT_EACH_WRITE, bug, "");
    let message = "case 2 of <stdin>: the firmware says \"Escaped in 3 minute(s).\", but";
    assert_eq!(ran.failure(1, message), FIRST);

    // QEMU never loses a byte, so this sets a flag as the UART would.
    let bug = "let errors = errors | u32::from(byte == Some(b'E'));";
    let (ran, _) = starter.run_with("if errors != 0 {", bug, "");
    assert!(ran.stderr.contains("lost"), "{ran:?}");
    ran.failure(1, "case 1 of <stdin>: the firmware says \"Error: line ");
}

fn a_panic_shows_its_place(starter: &Starter) {
    // The panic has to be seen behind more messages than the log's buffer holds.
    let bug = r#"for n in 0..999_u32 { defmt::info!("{}", n); } assert!(port.0.rxd.read().bits() > 999);"#;
    let (ran, line) = starter.run_with(AT_BOOT, bug, "");
    assert!(ran.stderr.contains(&format!("panicked at src/main.rs:{line}:")), "{ran:?}");
    ran.failure(1, "before `Ready`: the firmware has reset the chip");

    // After two `Ready`, the fourth line is the last answer. No case is left to fail.
    let bug = "static mut LINES: u8 = 0; unsafe { LINES += 1; defmt::assert!(LINES < 4); }";
    let (ran, line) = starter.run_with(AFTER_EACH_LINE, bug, "");
    assert!(ran.stderr.contains(&format!("src/main.rs:{line}\n")), "{ran:?}");
    let message = "after case 2 of <stdin>: the firmware has reset the chip";
    assert_eq!(ran.failure(1, message), SAMPLE_ANSWERS);
}

fn a_hang_shows_its_function(starter: &Starter) {
    let (ran, _) = starter.run_with(AT_BOOT, "while port.next_byte().is_none() {}", "--timeout 2");
    assert!(ran.stderr.contains("in starter::__cortex_m_rt_main, at "), "{ran:?}");
    ran.failure(1, "before `Ready`: the firmware seems to hang: no reply has come in 2 s");

    let (ran, line) = starter.run_with(AT_EACH_BYTE, "while byte == b'E' {}", "");
    let typed = starter.0.run(&format!("{RUN} -- --terminal --timeout 3"));
    typed.failure(1, "the firmware seems to hang");
    assert!(ran.stderr.contains("Port as embedded_io::Read>::read, at "), "{ran:?}");
    assert!(ran.stderr.contains(&format!("src/main.rs:{line}\n")), "{ran:?}");
    ran.failure(1, "case 1 of <stdin>: the firmware seems to hang: no reply has come in 12 s");
}

fn a_test_can_fail(starter: &Starter) {
    let line = starter.put_in(AT_EACH_WRITE, "assert!(bytes.is_empty());");
    let log = starter.0.run("cargo test").failure(1, "the tests have failed");
    assert!(log.contains(&format!("panicked at src/main.rs:{line}:")), "{log}");
}

/// `echo` stands in for probe-rs.
fn one_changed_line_flashes_a_board(Starter(recipe): &Starter) {
    let settings = read("firmware-example/starter/.cargo/config.toml");
    let runner = settings.lines().find(|line| line.starts_with("runner = ")).unwrap();
    let advised = settings.lines().find(|line| line.starts_with("# runner = ")).unwrap();
    let changed = advised.replace("# runner = \"", "runner = \"echo ");
    recipe.write(".cargo/config.toml", &settings.replace(runner, &changed));
    let chip = dungeon_boards::boards::find("microbit").unwrap().chip;
    let command = format!("probe-rs run --chip {chip} target/thumbv6m-none-eabi/release/starter\n");
    assert_eq!(recipe.run("cargo run --release").success(), command);
}
