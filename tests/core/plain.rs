//! The textbook program in `core/examples` gives the core's answers.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use dungeon_host::dungeon::map::{batch_text, cube};
use dungeon_host::generate::SeededRng;
use dungeon_tests::cases::{SAMPLE, SAMPLE_ANSWERS, every_kind, scattered};
use dungeon_tests::program::{Ran, build, run};

static PLAIN: LazyLock<PathBuf> = LazyLock::new(|| build("--package dungeon-core --example plain"));

fn plain(input: &str) -> Ran {
    run(&mut Command::new(&*PLAIN), input)
}

#[test]
fn it_agrees_with_the_core() {
    assert_eq!(plain(SAMPLE).success(), SAMPLE_ANSWERS);
    let rng = &mut SeededRng::new(1);
    let maps = [every_kind(cube(30), rng), scattered(300, 8, rng), scattered(20, 30, rng)].concat();
    let answers: String = maps.iter().map(|map| format!("{}\n", map.outcome())).collect();
    assert_eq!(plain(&batch_text(&maps)).success(), answers);
}

#[test]
fn it_gives_no_answer_for_a_bad_case() {
    for bad in ["31 1 1\n", "1 1 3\nSE\n", "1 2 2\nSE\n", "1 1 2\n.E\n", "1 1 3\nS?E\n", "1 x"] {
        let answers = plain(&format!("1 1 3\nS#E\n{bad}")).failure(1, "Error");
        assert_eq!(answers, "Trapped!\n");
    }
}
