//! The figures that the manual's tables state.

use std::fs;

use dungeon_tests::program::project;

/// The cells that are only a number, in the first row of `page` that begins with `label`.
pub fn stated(page: &str, label: &str) -> Vec<u32> {
    let manual = fs::read_to_string(project(&format!("docs/{page}.md"))).unwrap();
    let row = manual.lines().find(|line| line.starts_with(&format!("| {label}"))).unwrap();
    row.split('|').filter_map(|cell| cell.trim().replace(',', "").parse().ok()).collect()
}

pub fn is_within_a_tenth(stated: u32, measured: u32) -> bool {
    stated.abs_diff(measured) <= stated / 10
}
