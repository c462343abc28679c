//! A correct solution on one flat grid, with rock after each row and each level.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    loop {
        let [levels, rows, columns] = [0; 3].map(|_| words.next().unwrap().parse().unwrap());
        if levels == 0 {
            return;
        }
        let (row, level): (usize, usize) = (columns + 1, (columns + 1) * (rows + 1));
        let mut cells = vec![b'#'; (levels + 2) * level];
        for (i, word) in words.by_ref().take(levels * rows).enumerate() {
            cells[(i / rows + 1) * level + i % rows * row..][..columns]
                .copy_from_slice(word.as_bytes());
        }
        let start = cells.iter().position(|&cell| cell == b'S').unwrap();
        let (mut waiting, mut answer) = (VecDeque::from([(start, 0)]), "Trapped!".to_owned());
        while let Some((at, minutes)) = waiting.pop_front() {
            for to in [at - 1, at + 1, at - row, at + row, at - level, at + level] {
                match std::mem::replace(&mut cells[to], b'#') {
                    b'E' => answer = format!("Escaped in {} minute(s).", minutes + 1),
                    b'.' => waiting.push_back((to, minutes + 1)),
                    _ => {}
                }
            }
        }
        println!("{answer}");
    }
}
