//! The titles between samples that were pasted together, such as `Sample Output 1`.

use super::mistakes::count_numbers;

const INPUT: [&str; 5] = ["input", "输入", "輸入", "입력", "入力"];
const OUTPUT: [&str; 5] = ["output", "输出", "輸出", "출력", "出力"];

pub enum Title {
    /// More cases follow.
    Input,
    /// Answers follow.
    Output,
}

impl Title {
    pub fn of(line: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(line).to_lowercase();
        let says = |words: [&str; 5]| words.iter().any(|word| text.contains(word));
        // Three numbers may be a header, and skipping the line would then lose a case.
        if count_numbers(line) >= 3 {
            None
        } else if says(OUTPUT) {
            // This comes first because of "Output for Sample Input".
            Some(Self::Output)
        } else {
            says(INPUT).then_some(Self::Input)
        }
    }
}
