//! The rules with every name resolved: what the evaluator runs.

use crate::board::{Cell, Lattice, Outline};
use crate::diagnostic::Span;
use crate::model::{Difficulty, Pattern, Role};
pub use crate::syntax::tree::{Comparison, Operator};
use crate::value::Value;

/// A span in one of the program's files.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Site {
    pub file: u32,
    pub span: Span,
}

/// The code of one top-level statement.
#[derive(Debug)]
pub struct Unit<T> {
    pub code: T,
    /// How many local names it needs room for.
    pub locals: usize,
    pub mentions: Vec<Mention>,
}

/// A top-level name that some code uses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mention {
    Global(usize),
    Def(usize),
    Objective,
}

#[derive(Debug)]
pub struct Global {
    pub name: String,
    pub site: Site,
    pub kind: GlobalKind,
}

#[derive(Debug)]
pub enum GlobalKind {
    /// A position among the givens.
    Given(usize),
    Let(Unit<Indexed>),
    Unknown(Role, Unit<Indexed>),
    /// With its sizes.
    Board(Vec<Mention>),
    /// An enum or one of its members; or, until it is resolved, anything.
    Constant(Value),
}

#[derive(Debug, Clone)]
pub struct BoardStatement {
    pub site: Site,
    pub lattice: Lattice,
    pub outline: Outline,
    /// The token that makes a cell a hole, in any given over the board.
    pub hole: Option<String>,
    /// Whether it leaves its sizes to the input.
    pub has_header: bool,
    /// Its position among the globals, and those of its sizes among the givens.
    pub global: usize,
    pub sizes: Vec<usize>,
}

#[derive(Debug)]
pub struct Given {
    /// A position among the globals.
    pub global: usize,
    pub declared: Unit<Indexed>,
    pub is_setting: bool,
    pub supply: Option<Supply>,
}

#[derive(Debug)]
pub enum Supply {
    Text(Site),
    Expression(Unit<Expr>),
}

/// A `let`'s value or a declaration's type, under the indices of its name.
#[derive(Debug)]
pub struct Indexed {
    pub indices: Vec<Index>,
    pub body: Expr,
}

#[derive(Debug)]
pub enum Index {
    Free(Site),
    Over { key: Option<Local>, keys: Expr },
}

/// A local name, and its place in the frame.
#[derive(Debug, Clone)]
pub struct Local {
    pub slot: usize,
    pub name: String,
    pub site: Site,
}

#[derive(Debug)]
pub struct Def {
    pub name: String,
    pub site: Site,
    pub parameters: Vec<Parameter>,
    /// Missing only while names are being resolved.
    pub body: Option<Unit<DefBody>>,
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: String,
    pub site: Site,
    pub is_optional: bool,
}

#[derive(Debug)]
pub struct DefBody {
    /// One for each parameter. The parameters are the first locals.
    pub defaults: Vec<Option<Expr>>,
    pub result: DefResult,
}

#[derive(Debug)]
pub enum DefResult {
    Value(Expr),
    Lines(Block),
}

#[derive(Debug)]
pub struct Rule {
    pub label: Option<Expr>,
    pub header: Vec<Clause>,
    pub body: Block,
    pub site: Site,
    /// Whether it follows from the other rules, and only speeds the search.
    pub is_implied: bool,
}

#[derive(Debug)]
pub struct Technique {
    pub site: Site,
    pub grade: Difficulty,
    pub form: TechniqueForm,
}

#[derive(Debug)]
pub enum TechniqueForm {
    /// The `groups` are its arguments `from` and `to`.
    Pattern {
        name: Expr,
        pattern: Pattern,
        size: usize,
        groups: [Option<Expr>; 2],
    },
    Lemma(Rule),
}

#[derive(Debug)]
pub enum Clause {
    For {
        key: Option<Local>,
        value: Local,
        source: Expr,
        /// Whether the value is used and never tested, so that a hidden clue has nothing to say.
        needs_value: bool,
    },
    If(Expr),
}

pub type Block = Vec<Line>;

#[derive(Debug)]
pub struct Line {
    pub kind: LineKind,
    pub site: Site,
}

#[derive(Debug)]
pub enum LineKind {
    Condition(Expr),
    For {
        clauses: Vec<Clause>,
        body: Block,
    },
    If {
        condition: Expr,
        then: Block,
        otherwise: Block,
    },
    Let(Local, Indexed),
    Aux(Vec<(Local, Indexed)>),
    /// `mentions` are the names that it and its loops use, the condition's first.
    Assert {
        condition: Expr,
        message: Option<Expr>,
        mentions: Vec<Mention>,
    },
    Print(Vec<Expr>),
    Rule(Box<Rule>),
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub site: Site,
}

#[derive(Debug)]
pub enum ExprKind {
    /// What an error left. A program that has one is never run.
    Broken,
    Constant(Value),
    Local(usize),
    Global(usize),
    /// One that is written out, on a board whose cells must remember it.
    Cell(Cell),
    Objective,
    /// The number of the instance in its batch.
    Case,
    Text(Vec<Expr>),
    /// Literal parts have no name.
    Pattern(Vec<(Option<String>, Expr)>),
    List(Vec<Expr>),
    Comprehension {
        item: Box<Expr>,
        clauses: Vec<Clause>,
    },
    If(Box<[Expr; 3]>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Compare {
        first: Box<Expr>,
        rest: Vec<(Comparison, Expr)>,
    },
    Range(Box<Range>),
    /// One argument for each parameter.
    Call {
        function: Function,
        arguments: Vec<Option<Expr>>,
    },
    /// A call of a local name. If that holds no function, the `fallback` of the same name serves.
    CallLocal {
        slot: usize,
        fallback: Option<Function>,
        arguments: Vec<(Option<String>, Expr)>,
    },
    Index {
        target: Box<Expr>,
        indices: Vec<Expr>,
    },
    Field {
        target: Box<Expr>,
        field: String,
    },
}

#[derive(Debug)]
pub struct Range {
    pub start: Expr,
    pub end: Option<Expr>,
    pub is_inclusive: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Builtin(usize),
    Def(usize),
    /// A call such as `path(…)`, which waits for a `find` to make unknowns of it.
    Recipe(usize),
}

impl Function {
    pub fn is_builtin(self, name: &str) -> bool {
        matches!(self, Function::Builtin(word) if super::builtins::get(word).name() == name)
    }

    pub fn to_value(self) -> Value {
        let (number, tag) = match self {
            Function::Builtin(number) => (number, 0),
            Function::Def(number) => (number, 1),
            Function::Recipe(number) => (number, 2),
        };
        Value::Function((number * 3 + tag) as u32)
    }

    pub fn from_value(value: &Value) -> Option<Function> {
        let &Value::Function(code) = value else { return None };
        Some([Function::Builtin, Function::Def, Function::Recipe][code as usize % 3](
            code as usize / 3,
        ))
    }
}

impl Global {
    pub fn is_given(&self) -> bool {
        matches!(self.kind, GlobalKind::Given(_))
    }
}

impl BoardStatement {
    /// Whether rules that are written for the other can be played on this. A board that may have
    /// holes may also have none.
    pub fn serves(&self, other: &BoardStatement) -> bool {
        (self.lattice, self.outline) == (other.lattice, other.outline)
            && (other.hole.is_none() || self.hole == other.hole)
    }
}

impl Given {
    pub fn supply_mentions(&self) -> &[Mention] {
        if let Some(Supply::Expression(unit)) = &self.supply { &unit.mentions } else { &[] }
    }
}

impl Expr {
    pub fn is_call(&self) -> bool {
        matches!(self.kind, ExprKind::Call { .. })
    }
}
