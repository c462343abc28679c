//! `emulate` fails at the first fault of a firmware, and says what it was. The tests of a hang
//! wait for the clock, so they are in the parts `boards` and `chips`.

use crate::broken::{ENDLESS_STACK, call_of_reset, emulate, in_the_search, with_text};
use crate::rig::IMAGES;

#[test]
fn a_wrong_answer_is_not_asked_for_again() {
    for image in &*IMAGES {
        let ran = emulate(image, &with_text(image, " minute(s).", " second(s)."), "");
        assert_eq!(ran.stderr.matches("search ends: Escaped(11)").count(), 1, "{ran:?}");
        let message = "case 1 of <stdin>: the firmware says \"Escaped in 11 second(s).\", but";
        assert_eq!(ran.failure(1, message), "");
    }
}

#[test]
fn a_reset_ends_it_before_the_log_is_wiped() {
    for image in &*IMAGES {
        let elf = in_the_search(image, &call_of_reset(image));
        let ran = emulate(image, &elf, "");
        assert!(ran.stderr.ends_with("debug search begins\n"), "{ran:?}");
        ran.failure(1, "case 1 of <stdin>: the firmware has reset the chip");
        emulate(image, &elf, "--terminal").failure(1, "the firmware has reset the chip");
    }
}

#[test]
fn a_full_stack_is_named() {
    for image in &*IMAGES {
        let ran = emulate(image, &in_the_search(image, ENDLESS_STACK), "");
        ran.failure(1, "case 1 of <stdin>: the core has locked up; a full stack is the usual");
    }
}

#[test]
fn a_file_that_is_no_image_is_refused() {
    emulate(&IMAGES[0], b":00000001FF\n", "").failure(1, "own.elf: this is not an ELF file");
}
