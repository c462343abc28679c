//! Every link inside the project leads to a file, and to a heading in it.

use std::fs;
use std::path::Path;

use dungeon_tests::program::project;

use crate::pages;

fn local_links(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let targets = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
    targets.filter(|target| !target.starts_with("https://")).map(str::to_owned).collect()
}

/// How GitHub names a heading in a link.
fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|character: char| !character.is_alphanumeric() && character != '-', "")
}

#[test]
fn the_links_of_the_manual_work() {
    let mut count = 0;
    for page in pages() {
        for link in local_links(&page) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let text = fs::read_to_string(&file).unwrap_or_else(|_| panic!("{page:?}: {link}"));
            let mut headings = text.lines().filter(|line| line.starts_with('#')).map(anchor_of);
            assert!(anchor.is_empty() || headings.any(|own| own == anchor), "{page:?}: {link}");
            count += 1;
        }
    }
    assert!(count > 30);
}

/// A registry shows this page without the files around it.
#[test]
fn the_readme_of_a_packaged_crate_has_no_link_to_a_file() {
    for readme in ["core/README.md", "host-cli/README.md"] {
        assert_eq!(local_links(&project(readme)), [""; 0], "{readme}");
    }
}
