//! Prints the solution of each line's Sudoku, if it has just one. `crates.py` builds it.

fn main() {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let puzzle = sudoku::Sudoku::from_str_line(&line).expect("a line of 81 cells");
        if let Some(solution) = puzzle.solution() {
            println!("{}", solution.to_str_line());
        }
    }
}
