//! The `board` statement. However many files have one, a program has one board.

use super::Resolver;
use crate::board::{Lattice, Outline};
use crate::compile::NameKind;
use crate::compile::code::{
    BoardStatement, Expr, ExprKind, Global, GlobalKind, Indexed, Mention, Range, Unit,
};
use crate::compile::load::Parsed;
use crate::diagnostic::{Diagnostic, Result, Span, nearest};
use crate::syntax::tree::{self, Name, StatementKind, TextPart};
use crate::value::Value;

pub(super) const LATTICES: [(&str, (Lattice, Outline)); 4] = [
    ("square", (Lattice::Square, Outline::Rectangle)),
    ("hexagonal", (Lattice::Hexagonal, Outline::Hexagon)),
    ("triangular", (Lattice::Triangular, Outline::Triangle)),
    ("cubic", (Lattice::Cubic, Outline::Rectangle)),
];

const OUTLINES: [(&str, Outline); 4] = [
    ("hexagon", Outline::Hexagon),
    ("triangle", Outline::Triangle),
    ("rhombus", Outline::Rhombus),
    ("rectangle", Outline::Rectangle),
];

const WRAPS: [(&str, Lattice); 2] = [("across", Lattice::Cylinder), ("both", Lattice::Torus)];

pub(super) const SIZES: [&str; 3] = ["depth", "height", "width"];

impl Resolver {
    /// Settles which `board` statement holds: a file's own replaces those that it inherits.
    pub(super) fn choose_board(&mut self, files: &[Parsed]) {
        let mut stated: Vec<(usize, BoardStatement)> = Vec::new();
        for (file, parsed) in files.iter().enumerate() {
            self.file = file;
            for statement in &parsed.tree.statements {
                let StatementKind::Board(written) = &statement.kind else { continue };
                if let Some((_, first)) = stated.last().filter(|earlier| earlier.0 == file) {
                    let message = "a file can have only one `board`".into();
                    self.report(self.twice(written.span, first.site, message));
                    continue;
                }
                match self.reported(self.board_statement(written)) {
                    Some(board) => stated.push((file, board)),
                    None => self.doubts().add_board(),
                }
                self.program.files[file].has_board = true;
            }
        }
        let is_replaced = |file: usize| stated.iter().any(|other| self.uses(other.0, file));
        let mut standing =
            stated.iter().filter(|(file, _)| !is_replaced(*file)).map(|each| &each.1);
        let chosen = standing.clone().min_by_key(|board| board.hole.is_none());
        let Some(chosen) = chosen.cloned() else { return };
        if let Some(other) = standing.find(|other| !chosen.serves(other)) {
            self.file = other.site.file as usize;
            let message = "the files that are used here have different boards".into();
            let help = "add a `board` line to the file that uses them, to say which they share";
            let error = self.twice(other.site.span, chosen.site, message).help(help);
            // The statement that settles it may be the one that is broken.
            if !self.scopes[self.main_file].doubts.covers("board") {
                self.report(error);
            }
            self.scopes.iter_mut().for_each(|scope| scope.doubts.add_board());
        }
        for (file, _) in stated.iter().filter(|(_, own)| !own.serves(&chosen)) {
            self.scopes[*file].is_altered = true;
        }
        self.program.board = Some(chosen);
    }

    /// The first statement declares the board and its sizes, and each brings the sizes into scope.
    pub(super) fn declare_board(&mut self, span: Span) {
        let Some(mut board) = self.program.board.take() else { return };
        let names = &SIZES[usize::from(board.lattice != Lattice::Cubic)..];
        if board.sizes.is_empty() {
            for name in names {
                let given =
                    self.declare_given(&Name { text: (*name).into(), span }, NameKind::Board);
                let code = Indexed { indices: Vec::new(), body: self.positive(span) };
                self.program.givens[given].declared = Unit { code, locals: 0, mentions: vec![] };
                board.sizes.push(given);
            }
            let size = |&given: &usize| Mention::Global(self.program.givens[given].global);
            let kind = GlobalKind::Board(board.sizes.iter().map(size).collect());
            board.global = self.program.globals.len();
            self.program.globals.push(Global { name: "board".into(), site: board.site, kind });
        } else {
            for (name, &given) in names.iter().zip(&board.sizes) {
                let name = Name { text: (*name).into(), span };
                self.bring_into_scope(&name, self.program.givens[given].global);
            }
        }
        if board.site == self.site(span) {
            let name = Name { text: "board".into(), span };
            self.record_definition(&name, NameKind::Board, None, None);
        }
        self.program.board = Some(board);
    }

    /// Supplies the sizes that the chosen statement states.
    pub(super) fn define_board(&mut self, written: &tree::Expr) {
        let is_chosen = |board: &&BoardStatement| board.site == self.site(written.span);
        let Some(board) = self.program.board.as_ref().filter(is_chosen) else { return };
        for (given, size) in board.sizes.clone().into_iter().zip(arguments(written)) {
            if size.name.is_none() {
                self.supply(given, &size.value);
            }
        }
    }

    fn board_statement(&self, written: &tree::Expr) -> Result<BoardStatement> {
        let name = match &written.kind {
            tree::ExprKind::Name(text) => Name { text: text.clone(), span: written.span },
            tree::ExprKind::Call { function, .. } => function.clone(),
            _ => Name { text: self.written(written.span).into(), span: written.span },
        };
        let (mut lattice, mut outline) = self.one_of(&name, "board", &LATTICES)?;
        let (mut hole, mut stated) = (None, 0);
        for (position, tree::Argument { name, value }) in arguments(written).iter().enumerate() {
            let Some(name) = name else {
                stated += 1;
                if stated <= position {
                    return Err(self.error(value.span, "a board's sizes come first", "a size"));
                }
                continue;
            };
            let text = self.literal(value)?;
            let takes: &[_] = match lattice {
                Lattice::Hexagonal | Lattice::Triangular => &[("holes", 0), ("shape", 1)],
                Lattice::Cubic => &[("holes", 0)],
                _ => &[("holes", 0), ("wrap", 2)],
            };
            match self.one_of(name, "option of this board", takes)? {
                0 => hole = Some(text.text),
                1 => outline = self.one_of(&text, "shape", &OUTLINES)?,
                _ => lattice = self.one_of(&text, "way to wrap", &WRAPS)?,
            }
        }
        let sizes = &SIZES[usize::from(lattice != Lattice::Cubic)..];
        if stated != 0 && stated != sizes.len() {
            let message = format!("this board has {} sizes", sizes.len());
            let help = format!("state its {}, or leave them to the input", sizes.join(", "));
            return Err(self.error(written.span, message, format!("{stated} here")).help(help));
        }
        let (site, has_header) = (self.site(written.span), stated == 0);
        Ok(BoardStatement { site, lattice, outline, hole, has_header, global: 0, sizes: vec![] })
    }

    fn literal(&self, value: &tree::Expr) -> Result<Name> {
        match &value.kind {
            tree::ExprKind::Text(parts) if let [TextPart::Plain(text)] = &parts[..] => {
                Ok(Name { text: text.clone(), span: value.span })
            }
            _ => Err(self
                .error(value.span, "an option of a board is plain text", "not text in quotes")
                .help("write it like `wrap: \"both\"`, `shape: \"rhombus\"` or `holes: \"#\"`")),
        }
    }

    fn one_of<T: Copy>(&self, name: &Name, what: &str, choices: &[(&str, T)]) -> Result<T> {
        let names = || choices.iter().map(|choice| choice.0);
        let unknown = || -> Diagnostic {
            let help = match nearest(&name.text, names()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("the choices are {}", names().collect::<Vec<_>>().join(", ")),
            };
            let message = format!("there is no {what} called `{}`", name.text);
            self.error(name.span, message, "here").help(help)
        };
        choices.iter().find(|choice| choice.0 == name.text).map(|found| found.1).ok_or_else(unknown)
    }

    /// The type `1..`
    fn positive(&self, span: Span) -> Expr {
        let start = self.constant(Value::Int(1), span);
        let kind = ExprKind::Range(Box::new(Range { start, end: None, is_inclusive: true }));
        Expr { kind, site: self.site(span) }
    }
}

fn arguments(written: &tree::Expr) -> &[tree::Argument] {
    if let tree::ExprKind::Call { arguments, .. } = &written.kind { arguments } else { &[] }
}
