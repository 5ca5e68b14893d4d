//! Plain programs for single puzzles, as a contest entrant would write them. Each reads the
//! puzzle from standard input and prints what `puz --format plain` would.

mod dancing_links;
mod founding;
mod pentominoes;

use std::io;

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let answer = match std::env::args().nth(1).as_deref() {
        Some("quento") => founding::quento(&input),
        Some("guess") => founding::guess(&input),
        Some("tetromino") => founding::tetromino(&input).to_string(),
        Some("pentominoes") => pentominoes::count(&input).to_string(),
        _ => {
            return Err(io::Error::other("name a puzzle: quento, guess, tetromino or pentominoes"));
        }
    };
    println!("{answer}");
    Ok(())
}
