//! Other ways to write the same dungeons, which a program may expect by mistake.

use dungeon_host::dungeon::map::{Map, TERMINATOR, sides};

#[derive(Clone, Copy)]
pub struct Form {
    /// Which side each number of the header is.
    pub order: [usize; 3],
    after_header: &'static str,
    after_row: &'static str,
    between_levels: &'static str,
    after_case: &'static str,
}

const CLEAN: Form = Form {
    order: [0, 1, 2],
    after_header: "\n",
    after_row: "\n",
    between_levels: "\n",
    after_case: "\n",
};
const NO_BLANK_LINES: Form = Form { between_levels: "", after_case: "", ..CLEAN };
const JOINED_ROWS: Form = Form { after_row: "", between_levels: "", ..CLEAN };

/// Each comes with the words that follow "when they have".
pub const OTHER_BLANKS: [(&str, Form); 9] = [
    ("no blank lines", NO_BLANK_LINES),
    ("no blank line after the last level", Form { after_case: "", ..CLEAN }),
    ("no blank lines between the levels", Form { between_levels: "", ..CLEAN }),
    ("no line ends", Form { after_header: "", ..JOINED_ROWS }),
    ("no line ends between the rows", JOINED_ROWS),
    ("no line end after the header", Form { after_header: "", ..CLEAN }),
    (
        "no line end after the header and no blank lines",
        Form { after_header: "", ..NO_BLANK_LINES },
    ),
    (
        "the blank line before each level and not after it",
        Form { after_header: "\n\n", after_case: "", ..CLEAN },
    ),
    ("two blank lines after the last level", Form { after_case: "\n\n", ..CLEAN }),
];

pub fn other_orders() -> [Form; 5] {
    let orders = [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    orders.map(|order| Form { order, ..CLEAN })
}

impl Form {
    pub fn text(&self, maps: &[Map]) -> String {
        maps.iter().map(|map| self.case(map)).collect::<String>() + TERMINATOR
    }

    fn case(&self, map: &Map) -> String {
        let header = self.order.map(|axis| sides(map.size())[axis].to_string()).join(" ");
        let clean = map.text();
        let rows = clean.lines().skip(1).filter(|line| !line.is_empty());
        let rows: Vec<String> = rows.map(|row| row.to_owned() + self.after_row).collect();
        let levels: Vec<String> = rows.chunks(map.size().rows).map(<[_]>::concat).collect();
        header + self.after_header + &levels.join(self.between_levels) + self.after_case
    }
}
