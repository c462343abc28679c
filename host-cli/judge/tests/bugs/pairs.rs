//! Two bugs at once get no hint about a third.

use dungeon_host::generate::SeededRng;
use dungeon_tests::program::{compile, edited, folder_of};
use serde_json::Value;

use super::table::BUGS;
use super::{Bug, Edits, codes, judge_python};
use crate::helpers::{json, run_in};

/// All the pairs take some minutes, so they run only if `DUNGEON_TEST_ALL_PAIRS` is set.
fn check_pairs(solver: &str, edits: fn(&Bug) -> Edits, judge: fn(&str) -> Value, count: usize) {
    let bugs: Vec<&Bug> = BUGS.iter().filter(|bug| !bug.python.is_empty()).collect();
    let later = |index: usize| bugs[index + 1..].iter().map(move |&second| (index, second));
    let pairs = (0..bugs.len()).flat_map(later).map(|(index, second)| [bugs[index], second]);
    // Two bugs that change the same text are no pair.
    let with_source = |pair: [&'static Bug; 2]| {
        let edit = |source: String, &(right, wrong): &(&str, &str)| {
            source.contains(right).then(|| source.replace(right, wrong))
        };
        Some((pair, pair.into_iter().flat_map(edits).try_fold(edited(solver, &[]), edit)?))
    };
    let mut pairs: Vec<_> = pairs.filter_map(with_source).collect();
    if std::env::var_os("DUNGEON_TEST_ALL_PAIRS").is_none() {
        SeededRng::new(count as u64).shuffle(&mut pairs);
        pairs.truncate(count);
    }
    let (mut false_hints, mut named) = (Vec::new(), 0);
    for ([first, second], source) in &pairs {
        let report = judge(source);
        named += usize::from(!codes(&report).is_empty());
        let is_false = |code: &&str| ![first.hints(), second.hints()].contains(code);
        let describe = |code| format!("{} + {}: {code}", first.name, second.name);
        false_hints.extend(codes(&report).into_iter().filter(is_false).map(describe));
    }
    assert_eq!(false_hints, [""; 0]);
    assert!(2 * named > pairs.len(), "only {named} of {} pairs get a hint", pairs.len());
}

/// The program is judged as a command, which saves the time of two optimised builds.
fn judge_c(source: &str) -> Value {
    let folder = folder_of(&[("a.c", source)]);
    compile(&folder.path().join("a.c"), &folder.path().join("a"), &["-w"]);
    json(&run_in(&folder, "judge --json -- ./a"))
}

#[test]
fn in_c() {
    check_pairs("plain.c", |bug| bug.c, judge_c, 40);
}

#[test]
fn in_python() {
    check_pairs("ordinary.py", |bug| bug.python, judge_python, 12);
}
