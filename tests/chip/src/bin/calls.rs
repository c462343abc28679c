//! Gives the input to `Protocol` in packets, as USB does. Prints the replies, and then instructions:
//! those of all calls of `receive`, of the longest call, and of the longest that writes an error.

#![no_std]
#![no_main]

use chip::program::{counted, exit, input, print, print_number, start_counter};
use dungeon_core::Dungeon;
use dungeon_core::protocol::{Action, ERROR, Protocol};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut DUNGEON: Dungeon = Dungeon::new();
    start_counter();
    let mut protocol = Protocol::new(DUNGEON);
    let (mut packets, mut waiting) = (input().chunks(64), &[][..]);
    // Only the next poll shows whether a call has written an error. Until then it is `last`.
    let (mut receiving, mut longest, mut longest_error, mut last) = (0, 0, 0, 0);
    loop {
        let (action, polling) = counted(|| protocol.poll());
        if matches!(action, Action::Send(bytes) if bytes.starts_with(ERROR.as_bytes())) {
            longest_error = longest_error.max(last);
        } else {
            longest = longest.max(last);
        }
        last = polling;
        match action {
            Action::Send(bytes) => {
                print(bytes);
                protocol.sent(usize::MAX);
            }
            Action::Receive if waiting.is_empty() => match packets.next() {
                Some(packet) => waiting = packet,
                None => protocol.end_of_input(),
            },
            Action::Receive => {
                let (taken, count) = counted(|| protocol.receive(waiting));
                (waiting, receiving) = (&waiting[taken..], receiving + count);
                (longest, last) = (longest.max(polling), count);
            }
            Action::Work => {}
            Action::Done => break,
        }
    }
    [receiving, longest.max(last), longest_error].into_iter().for_each(print_number);
    exit()
}
