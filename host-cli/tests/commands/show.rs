//! `dungeon show`.

use dungeon_host::dungeon::map::cube;
use dungeon_host::generate::{Kind, SeededRng};
use dungeon_tests::cases::SAMPLE;
use dungeon_tests::program::run;
use insta::assert_snapshot;

use crate::program::dungeon;

/// It moves in all six directions, and its first move is up.
const WINDING: &str = "2 3 4\nS#..\n###.\nE#..\n\n...#\n####\n...#\n\n1 2 4\nS.#E\n..#.\n\n";

#[test]
fn the_terminal_picture() {
    let picture = run(&mut dungeon("show"), format!("{WINDING}1 2 2\n.E\nS#\n{SAMPLE}")).success();
    assert_snapshot!(picture);
}

#[test]
fn the_svg_of_an_escape_and_of_a_trap() {
    assert_snapshot!("escape", run(&mut dungeon("show --svg -"), WINDING).success());
    assert_snapshot!("trap", run(&mut dungeon("show --svg - --case 2"), WINDING).success());
}

#[test]
fn levels_wrap_to_the_width() {
    let text = run(&mut dungeon("gen --size 7x2x40 --rock 0"), "").success();
    for (width, bands) in [(10, 7), (82, 7), (83, 4), (126, 3)] {
        let picture = run(dungeon("show").env("COLUMNS", width.to_string()), &text).success();
        assert_eq!(picture.lines().filter(|line| line.starts_with("level")).count(), bands);
    }
}

#[test]
fn colour_adds_nothing_but_colour() {
    let coloured =
        run(dungeon("show").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"), SAMPLE).success();
    let mut parts = coloured.split('\x1b');
    let first = parts.next().unwrap().to_owned();
    let stripped = parts.fold(first, |text, part| text + part.split_once('m').unwrap().1);
    assert_ne!(stripped, coloured);
    assert_eq!(stripped, run(&mut dungeon("show"), SAMPLE).success());
}

#[test]
fn a_missing_case_is_an_error_and_writes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let show = |options| run(dungeon(options).current_dir(&folder), SAMPLE);
    show("show --case 3 --svg out.svg").failure(1, "no case 3: it has 2 case(s)");
    assert!(!folder.path().join("out.svg").exists());
    show("show --case 0").failure(2, "--case");
    show("show --svg no/out.svg").failure(1, "no/out.svg: ");
    assert_eq!(show("show --case 2 --svg out.svg").success(), "");
    assert!(std::fs::read_to_string(folder.path().join("out.svg")).unwrap().contains("Trapped!"));
}

#[test]
fn a_legend_explains_only_what_is_in_the_picture() {
    let svg = |text| run(&mut dungeon("show --svg -"), text).success();
    let (walled_in, flat, up) = (svg("1 1 3 S#E"), svg("1 1 2 SE"), svg("2 1 1 S E"));
    assert!(!walled_in.contains("minute(s) from S") && walled_in.contains(">rock<"));
    assert!(flat.contains(">route<") && !flat.contains("to the") && !flat.contains(">rock<"));
    assert!(up.contains("up to the next") && !up.contains("down to the"));
    assert!(run(&mut dungeon("show"), "1 1 2 SE").success().ends_with("level 0\nSE\n"));
}

#[test]
fn distances_are_printed_for_the_cells_that_are_reached() {
    let picture =
        run(&mut dungeon("show --distances"), "1 2 13\nS..........E#\n.###########.\n").success();
    let rows = "  S0   1   2   3   4   5   6   7   8   9  10 E11   #\n   1   #   #";
    assert!(picture.contains(rows) && picture.contains("   #   .\n"), "{picture}");
}

#[test]
fn the_animation_plays_the_layers_in_order_over_the_finished_picture() {
    let svg = run(&mut dungeon("show --svg - --animate"), WINDING).success();
    assert_snapshot!("animation", svg);
    // Without its style, every cover is invisible and nothing else is.
    assert_eq!(svg.matches(r#"opacity="0""#).count(), svg.matches(r#"class="c"#).count());
    run(&mut dungeon("show --animate"), WINDING).failure(2, "--svg");
}

#[test]
fn a_full_size_animation_stays_under_two_megabytes() {
    for kind in Kind::all() {
        let text = kind.make(cube(30), &mut SeededRng::new(1)).text();
        let svg = run(&mut dungeon("show --svg - --animate"), text).success();
        assert!(svg.len() < 2_000_000 && !svg.contains("script"), "{kind}: {}", svg.len());
    }
}
