//! The marks as a table for the terminal.

use anstyle::Style;
use dungeon_host::terminal::escape::printable;
use dungeon_judge::source::LANGUAGES;
use unicode_width::UnicodeWidthStr as _;

use super::columns::{COLUMNS, Column, InTable};
use super::mark::Mark;
use super::rows::Row;
use crate::commands::judge::report::style;

pub struct Table {
    longest_name: usize,
}

impl Table {
    pub fn new(rows: &[Row]) -> Self {
        let widths = rows.iter().map(|row| printable(&row.name).width());
        Self { longest_name: widths.max().unwrap_or(0) }
    }

    pub fn heading(&self) -> String {
        self.line(Style::new(), |column| column.name.to_owned())
    }

    pub fn row(&self, mark: &Mark) -> String {
        let style = mark.verdict.map(style).unwrap_or_default();
        self.line(style, |column| match column.in_table {
            InTable::Remark if mark.could_not_be_judged() => printable(&mark.reason),
            _ => printable((column.cell)(mark).unwrap_or_default()),
        })
    }

    fn line(&self, style: Style, text_of: impl Fn(&Column) -> String) -> String {
        let mut cells = Vec::new();
        let mut remark = String::new();
        for column in COLUMNS {
            let text = text_of(column);
            // A Chinese or Korean letter takes two columns of the terminal.
            let gap = |width: usize| {
                " ".repeat(width.max(column.name.len()).saturating_sub(text.width()))
            };
            match column.in_table {
                InTable::NameOfRow => cells.push(format!("{text}{}", gap(self.longest_name))),
                InTable::Language => cells.push(format!("{text}{}", gap(longest_language()))),
                InTable::Verdict => cells.push(format!("{style}{text}{}{style:#}", gap(0))),
                InTable::Number => cells.push(format!("{}{text}", gap(0))),
                InTable::Remark => remark = text,
                InTable::NotShown => {}
            }
        }
        cells.push(remark);
        cells.join("  ").trim_end().to_owned()
    }
}

fn longest_language() -> usize {
    LANGUAGES.iter().map(|language| language.name.len()).max().unwrap_or(0)
}
