//! The one list of the columns of the marks, for the table and for the CSV.

use super::mark::Mark;
use crate::commands::judge::report::in_mib;

pub struct Column {
    pub name: &'static str,
    pub content: Content,
    pub in_table: InTable,
    pub cell: fn(&Mark) -> Option<String>,
}

/// Who has chosen the text of a cell. A spreadsheet must not run what a student has chosen.
#[derive(Clone, Copy)]
pub enum Content {
    Ours,
    TheirPath,
    TheirText,
}

/// How the table on the terminal shows a column. A column is at least as wide as its name.
#[derive(Clone, Copy)]
pub enum InTable {
    /// It is as wide as the longest name of a row.
    NameOfRow,
    /// It is as wide as the longest name of a language.
    Language,
    /// It has the verdict's colour.
    Verdict,
    Number,
    /// It may have any length, so it comes last. For a solution that was not run, it shows the reason.
    Remark,
    NotShown,
}

/// A new column goes at the end, because people's spreadsheets and scripts count them.
pub const COLUMNS: &[Column] = &[
    Column {
        name: "file",
        content: Content::TheirPath,
        in_table: InTable::NameOfRow,
        cell: |mark| Some(mark.file.clone()),
    },
    Column {
        name: "language",
        content: Content::Ours,
        in_table: InTable::Language,
        cell: |mark| mark.language.map(str::to_owned),
    },
    Column {
        name: "verdict",
        content: Content::Ours,
        in_table: InTable::Verdict,
        cell: |mark| Some(mark.verdict_code().to_owned()),
    },
    Column {
        name: "passed",
        content: Content::Ours,
        in_table: InTable::Number,
        cell: |mark| Some(mark.judged.as_ref()?.passed.to_string()),
    },
    Column {
        name: "tests",
        content: Content::Ours,
        in_table: InTable::Number,
        cell: |mark| Some(mark.judged.as_ref()?.tests.to_string()),
    },
    Column {
        name: "seconds",
        content: Content::Ours,
        in_table: InTable::Number,
        cell: |mark| Some(format!("{:.3}", mark.judged.as_ref()?.time?.as_secs_f64())),
    },
    Column {
        name: "memory_mib",
        content: Content::Ours,
        in_table: InTable::Number,
        cell: |mark| Some(format!("{:.1}", in_mib(mark.judged.as_ref()?.memory?))),
    },
    Column {
        name: "hints",
        content: Content::Ours,
        in_table: InTable::Remark,
        cell: |mark| Some(mark.judged.as_ref()?.hints.join(" ")),
    },
    Column {
        name: "reason",
        content: Content::TheirText,
        in_table: InTable::NotShown,
        cell: |mark| Some(mark.reason.clone()),
    },
    Column {
        name: "program",
        content: Content::TheirPath,
        in_table: InTable::NotShown,
        cell: |mark| mark.program.clone(),
    },
];
