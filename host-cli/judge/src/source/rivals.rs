//! Which file is meant, when several define what a program lacks.

use dungeon_host::error::Error;

use super::folder::compares_cells;

pub struct Rival<'a> {
    pub name: String,
    pub text: &'a str,
    /// Whether its name says that it is meant: `maze.c` beside `maze.h`, or `Maze.java` for `Maze`.
    pub has_the_right_name: bool,
}

/// The place of that file among `rivals`. A name decides against a spare helper, but not against
/// a second search, which is a second attempt.
pub fn meant(rivals: &[Rival<'_>]) -> Result<usize, Error> {
    if rivals.len() == 1 {
        return Ok(0);
    }
    let has_a_claim =
        |&at: &usize| rivals[at].has_the_right_name || compares_cells(rivals[at].text);
    let claims: Vec<usize> = (0..rivals.len()).filter(has_a_claim).collect();
    if let [only] = claims[..]
        && rivals[only].has_the_right_name
    {
        return Ok(only);
    }
    let names: Vec<&str> = rivals.iter().map(|rival| &*rival.name).collect();
    let problem = "each of these files may be the part that the program needs";
    Err(Error::Submission(format!("{problem}: {}", names.join(", "))))
}
