//! Which file is meant, when several define what a program lacks.

use dungeon_host::error::Error;

use super::sign::has_the_sign;

pub struct Rival<'a> {
    pub name: String,
    pub text: &'a str,
    /// Whether its name says that it is meant: `maze.c` beside `maze.h`, or `Maze.java` for `Maze`.
    pub has_the_right_name: bool,
}

/// The place of that file among `rivals`. A name decides, but not against a file with the words of
/// the answers, which is a second attempt. The name may mislead, so it leaves a `doubt`.
pub fn meant(rivals: &[Rival<'_>], doubt: &mut Option<String>) -> Result<usize, Error> {
    if rivals.len() == 1 {
        return Ok(0);
    }
    let names: Vec<&str> = rivals.iter().map(|rival| &*rival.name).collect();
    let problem =
        format!("each of these files may be the part that the program needs: {}", names.join(", "));
    let has_a_claim = |&at: &usize| rivals[at].has_the_right_name || has_the_sign(rivals[at].text);
    let claims: Vec<usize> = (0..rivals.len()).filter(has_a_claim).collect();
    match claims[..] {
        [only] if rivals[only].has_the_right_name => {
            doubt.get_or_insert(problem);
            Ok(only)
        }
        _ => Err(Error::Submission(problem)),
    }
}
