//! What must hold for any bytes at all. Seeded tests and the fuzzers both check these.

use dungeon_core::{Cell, Dungeon, Event, Outcome, ParseError, Parser, Size, Storage, WideDungeon};
use dungeon_host::dungeon::map::{Map, batch_text, volume};
use dungeon_host::dungeon::read::new_parser;
use dungeon_host::dungeon::storage::{Engine as _, LargeDungeon, new_large};

use crate::oracle;
use crate::port::{Arrival, LOSS, READY, drive_by_hand, replies};

/// Makes a parser with this limit: `Parser::new` as on a board, or `new_parser` as in the program.
pub type Form = fn(Size) -> Parser;

/// What a parser has made of some input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Header(Size),
    Answer(Outcome),
    End,
    Error(ParseError),
}

/// Pushes `text` in chunks and goes on after errors, as a board does.
pub fn steps<S: Storage>(
    text: &[u8],
    chunk: usize,
    mut parser: Parser,
    storage: &mut S,
    solve: fn(&mut S) -> Outcome,
) -> Vec<Step> {
    let step = |parsed, storage: &mut S| match parsed {
        Ok(Event::Header(size)) => Step::Header(size),
        Ok(Event::Case) => Step::Answer(solve(storage)),
        Ok(_) => Step::End,
        Err(error) => Step::Error(error),
    };
    let mut steps = Vec::new();
    for mut input in text.chunks(chunk) {
        while let Some(parsed) = parser.push(&mut input, storage).transpose() {
            steps.push(step(parsed, storage));
        }
        assert!(input.is_empty(), "the parser wants more only when it has used everything");
    }
    loop {
        steps.push(step(parser.finish(storage), storage));
        if steps.last() == Some(&Step::End) {
            return steps;
        }
    }
}

/// The steps of the wide engine and the parser's fast path.
pub fn wide_steps(form: Form, text: &[u8], chunk: usize, portable: bool) -> Vec<Step> {
    let (mut parser, mut wide) = (form(WideDungeon::CAPACITY), WideDungeon::new());
    if portable {
        parser.use_portable_instructions();
        wide.use_portable_instructions();
    }
    steps(text, chunk, parser, &mut wide, |wide| wide.solve().unwrap())
}

/// The same with the wide engine's large storage.
pub fn large_wide_steps(form: Form, text: &[u8], chunk: usize, portable: bool) -> Vec<Step> {
    let (mut parser, mut wide) = (form(LargeDungeon::CAPACITY), WideDungeon::new_large());
    if portable {
        parser.use_portable_instructions();
        wide.use_portable_instructions();
    }
    steps(text, chunk, parser, &mut *wide, |wide| wide.solve().unwrap())
}

/// Both of the wide engine's storages, on both instruction sets, give the oracle's answers. One
/// storage takes all the cases, so what one case leaves behind meets the next.
#[track_caller]
pub fn check_wide(maps: &[Map]) {
    let (text, outcomes): (_, Vec<_>) =
        (batch_text(maps).into_bytes(), maps.iter().map(oracle::outcome).collect());
    let are_small = maps.iter().all(|map| map.size().fits(WideDungeon::CAPACITY));
    for portable in [false, true] {
        let small = are_small.then(|| wide_steps(new_parser, &text, text.len(), portable));
        for steps in
            small.into_iter().chain([large_wide_steps(new_parser, &text, text.len(), portable)])
        {
            for (case, (map, &outcome)) in maps.iter().zip(&outcomes).enumerate() {
                let expected = [Step::Header(map.size()), Step::Answer(outcome)];
                assert_eq!(steps[2 * case..][..2], expected, "case {case}, portable: {portable}");
            }
        }
    }
}

/// Checks the board's form of the parser and the program's. On ASCII text, the program's options
/// change nothing before the first error.
pub fn check_parser(text: &[u8], chunk: usize) {
    let (plain, shipped) =
        (check_form(Parser::new, text, chunk), check_form(new_parser, text, chunk));
    let good = plain.iter().take_while(|step| !matches!(step, Step::Error(_))).count();
    assert!(!text.is_ascii() || shipped.starts_with(&plain[..good]), "{plain:?} {shipped:?}");
}

/// Chunks, storages and instruction sets change nothing, and each answer is the oracle's.
fn check_form(form: Form, text: &[u8], chunk: usize) -> Vec<Step> {
    let whole = text.len().max(1);
    let small = |chunk| {
        let parser = form(Dungeon::CAPACITY);
        steps(text, chunk, parser, &mut Dungeon::new(), |small| small.solve().unwrap())
    };
    let by_byte = small(1);
    assert_eq!(small(chunk), by_byte);
    assert_eq!(wide_steps(form, text, whole, false), by_byte);
    assert_eq!(wide_steps(form, text, chunk, true), by_byte);

    let answers = by_byte.iter().filter_map(|step| match step {
        Step::Answer(outcome) => Some(outcome.to_string()),
        _ => None,
    });
    let mut reference = Reference::new(form);
    text.iter().for_each(|&byte| reference.receive(byte));
    let expected = reference.finish().into_iter().filter(|line| !line.starts_with("Error"));
    assert_eq!(answers.collect::<Vec<_>>(), expected.collect::<Vec<_>>());

    // Only a header above 30 can tell the large capacity from the small.
    if by_byte.iter().any(|step| matches!(step, Step::Error(e) if e.to_string().contains("1 to"))) {
        let (parser, mut large) = (form(LargeDungeon::CAPACITY), new_large());
        let mut run =
            |chunk| steps(text, chunk, parser.clone(), &mut *large, |l| l.solve().unwrap());
        let by_byte = run(1);
        assert_eq!(run(whole), by_byte);
        assert_eq!(large_wide_steps(form, text, chunk, false), by_byte);
    }
    by_byte
}

/// The serve loop gives the oracle's answers and one line for each error, in chunks of any size.
pub fn check_serve(script: &[Arrival], chunk: usize) {
    let lines = replies(script, chunk);
    assert_eq!(lines, replies(script, 1));
    if let Ok(text) = script.iter().copied().collect::<Result<Vec<u8>, _>>() {
        assert_eq!(drive_by_hand(&text, chunk)[1..], lines);
    }

    let mut reference = Reference::new(Parser::new);
    for &arrival in script {
        match arrival {
            Ok(0x03) => {
                reference.parser = Parser::new(Dungeon::CAPACITY);
                reference.lines.push(READY.to_owned());
            }
            Ok(0x12) => reference.lines.push("Route".to_owned()),
            Ok(byte) => reference.receive(byte),
            Err(_) => {
                assert_eq!(arrival, LOSS);
                let error = reference.parser.bytes_lost();
                reference.note(Err(error));
            }
        }
    }
    let without_moves =
        |line: &String| line.split_once("Route: ").map_or(line.clone(), |_| "Route".into());
    assert_eq!(lines.iter().map(without_moves).collect::<Vec<_>>(), reference.finish());
}

/// Trusts the parser for where a case begins and ends, but takes its cells from the raw text.
struct Reference {
    parser: Parser,
    dungeon: Dungeon,
    size: Size,
    /// The bytes since the last header.
    text: Vec<u8>,
    lines: Vec<String>,
}

impl Reference {
    fn new(form: Form) -> Self {
        let (parser, size) = (form(Dungeon::CAPACITY), Size::new(0, 0, 0));
        Self { parser, dungeon: Dungeon::new(), size, text: Vec::new(), lines: Vec::new() }
    }

    fn receive(&mut self, byte: u8) {
        self.text.push(byte);
        let mut input = &[byte][..];
        while let Some(parsed) = self.parser.push(&mut input, &mut self.dungeon).transpose() {
            self.note(parsed);
        }
    }

    fn finish(mut self) -> Vec<String> {
        loop {
            match self.parser.finish(&mut self.dungeon) {
                Ok(Event::End) => return self.lines,
                parsed => self.note(parsed),
            }
        }
    }

    fn note(&mut self, parsed: Result<Event, ParseError>) {
        match parsed {
            Ok(Event::Header(size)) => (self.size, self.text) = (size, Vec::new()),
            Ok(Event::Case) => {
                let text = String::from_utf8_lossy(&self.text);
                let cells: Vec<Cell> = text.chars().flat_map(cells_of).copied().collect();
                let count = |end| cells.iter().filter(|&&cell| cell == end).count();
                assert_eq!((count(Cell::Start), count(Cell::Exit)), (1, 1));
                assert_eq!(cells.len(), volume(self.size));
                let mut cells = cells.iter();
                let map = Map::from_fn(self.size, |_| *cells.next().unwrap());
                self.lines.push(oracle::outcome(&map).to_string());
            }
            Ok(_) => {}
            Err(error) => self.lines.push(format!("Error: {error}")),
        }
    }
}

fn cells_of(character: char) -> &'static [Cell] {
    match character {
        '#' | '＃' => &[Cell::Rock],
        '.' | '．' | '。' | '｡' => &[Cell::Open],
        '‥' => &[Cell::Open; 2],
        '…' | '⋯' => &[Cell::Open; 3],
        'S' | 's' | 'Ｓ' | 'ｓ' => &[Cell::Start],
        'E' | 'e' | 'Ｅ' | 'ｅ' => &[Cell::Exit],
        _ => &[],
    }
}
