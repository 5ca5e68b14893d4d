//! Quento, Guess and Tetromino by depth-first search.

const STEPS: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

fn number(token: Option<&str>) -> i32 {
    token.and_then(|token| token.parse().ok()).expect("the input has a number here")
}

fn neighbors(
    (row, col): (usize, usize),
    height: usize,
    width: usize,
) -> impl Iterator<Item = (usize, usize)> {
    STEPS
        .into_iter()
        .map(move |(down, across)| (row.wrapping_add_signed(down), col.wrapping_add_signed(across)))
        .filter(move |&(row, col)| row < height && col < width)
}

pub fn quento(input: &str) -> String {
    let mut tokens = input.split_whitespace();
    let (target, terms) = (number(tokens.next()), number(tokens.next()));
    let board: Vec<&[u8]> = tokens.map(str::as_bytes).collect();
    let cells = (0..board.len()).flat_map(|row| (0..board[0].len()).map(move |col| (row, col)));
    for (row, col) in cells.filter(|&(row, col)| board[row][col].is_ascii_digit()) {
        let mut route = vec![(row, col)];
        if swipe(
            &board,
            &mut route,
            2 * terms as usize - 1,
            target - i32::from(board[row][col] - b'0'),
        ) {
            return route
                .iter()
                .fold("1".into(), |text, (row, col)| format!("{text}\n{row} {col}"));
        }
    }
    "0".into()
}

fn swipe(board: &[&[u8]], route: &mut Vec<(usize, usize)>, length: usize, missing: i32) -> bool {
    let last = route[route.len() - 1];
    if route.len() == length {
        return missing == 0;
    }
    for (row, col) in neighbors(last, board.len(), board[0].len()) {
        if route.contains(&(row, col)) {
            continue;
        }
        let gain = match board[last.0][last.1] {
            b'+' => i32::from(board[row][col] - b'0'),
            b'-' => -i32::from(board[row][col] - b'0'),
            _ => 0,
        };
        route.push((row, col));
        if swipe(board, route, length, missing - gain) {
            return true;
        }
        route.pop();
    }
    false
}

pub fn guess(input: &str) -> String {
    let mut tokens = input.split_whitespace();
    let length = number(tokens.next()) as usize;
    let mut signs =
        tokens.flat_map(str::bytes).map(|sign| i32::from(sign == b'+') - i32::from(sign == b'-'));
    let rows: Vec<Vec<i32>> =
        (0..length).map(|start| signs.by_ref().take(length - start).collect()).collect();
    let mut terms = Vec::new();
    extend(&rows, &mut terms);
    terms.iter().map(i32::to_string).collect::<Vec<_>>().join(" ")
}

fn extend(signs: &[Vec<i32>], terms: &mut Vec<i32>) -> bool {
    let end = terms.len();
    if end == signs.len() {
        return true;
    }
    for term in -10..=10 {
        terms.push(term);
        let mut sum = 0;
        let fits = (0..=end).rev().all(|start| {
            sum += terms[start];
            sum.signum() == signs[start][end - start]
        });
        if fits && extend(signs, terms) {
            return true;
        }
        terms.pop();
    }
    false
}

struct Sheet {
    height: usize,
    width: usize,
    numbers: Vec<i32>,
    visited: Vec<bool>,
    best: i32,
}

/// Every walk of four cells, and the T, which no walk makes.
pub fn tetromino(input: &str) -> i32 {
    let mut tokens = input.split_ascii_whitespace();
    let (height, width) = (number(tokens.next()) as usize, number(tokens.next()) as usize);
    let numbers: Vec<i32> = tokens.map(|token| number(Some(token))).collect();
    let mut sheet =
        Sheet { height, width, visited: vec![false; numbers.len()], numbers, best: i32::MIN };
    for cell in (0..height).flat_map(|row| (0..width).map(move |col| (row, col))) {
        sheet.walk(cell, 4, 0);
        sheet.tee(cell);
    }
    sheet.best
}

impl Sheet {
    fn walk(&mut self, cell: (usize, usize), remaining: u32, sum: i32) {
        let position = cell.0 * self.width + cell.1;
        let sum = sum + self.numbers[position];
        if remaining == 1 {
            self.best = self.best.max(sum);
            return;
        }
        self.visited[position] = true;
        for next in neighbors(cell, self.height, self.width) {
            if !self.visited[next.0 * self.width + next.1] {
                self.walk(next, remaining - 1, sum);
            }
        }
        self.visited[position] = false;
    }

    fn tee(&mut self, cell: (usize, usize)) {
        let (mut count, mut sum, mut least) =
            (0, self.numbers[cell.0 * self.width + cell.1], i32::MAX);
        for (row, col) in neighbors(cell, self.height, self.width) {
            let arm = self.numbers[row * self.width + col];
            (count, sum, least) = (count + 1, sum + arm, least.min(arm));
        }
        if count >= 3 {
            self.best = self.best.max(if count == 4 { sum - least } else { sum });
        }
    }
}
