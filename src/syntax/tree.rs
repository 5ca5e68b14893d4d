//! The tree of a `.puz` file. It records what was written and where, and nothing of what it means.

use crate::diagnostic::Span;

#[derive(Debug, Clone)]
pub struct File {
    pub statements: Vec<Statement>,
    /// In order, each from its `#` to the end of its line. What is [`Broken`] keeps its own.
    pub comments: Vec<Span>,
}

#[derive(Debug, Clone)]
pub struct Statement {
    pub kind: StatementKind,
    /// The `##` lines above it, without their marks.
    pub doc: String,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum StatementKind {
    /// The title, and any other names
    Puzzle(Vec<String>),
    /// `use killer-sudoku`
    UseBuiltIn(Name),
    /// `use "my/rules.puz"`
    UseFile(Name),
    /// `board square`, `board hexagonal(shape: "rhombus")`
    Board(Expr),
    /// With a `default` it is a setting.
    Given {
        declaration: Declaration,
        default: Option<Expr>,
    },
    /// `name = value`, or `genre.name = value`
    Supply {
        genre: Option<Name>,
        name: Name,
        value: Expr,
    },
    /// `assert condition, "message" for … if …`
    Assert {
        assertion: Assertion,
        clauses: Vec<Clause>,
    },
    Let(Let),
    Find(Declaration),
    Aux(Declaration),
    Rule(Rule),
    /// `drop rule "label" from genre`. In place of a label, it may name a word that a rule calls.
    Drop {
        rule: Name,
        genre: Option<Name>,
    },
    /// `technique "name": grade …`
    Technique {
        grade: Name,
        form: TechniqueForm,
    },
    Maximize(Expr),
    Minimize(Expr),
    Def {
        name: Name,
        parameters: Vec<Parameter>,
        body: Body,
    },
    Enum {
        name: Name,
        members: Vec<Name>,
    },
    Type {
        name: Name,
        value: Expr,
    },
    Output {
        solved: Block,
        unsolved: Option<Block>,
    },
    Draw(Block),
    /// What only the generator reads.
    Generate(Block),
    /// The span of the text between the `"""` marks.
    Example(Span),
    /// `format site "name", "other name" { … }`. `puzzlink` is short for `format puzzlink`.
    Format {
        site: Name,
        names: Vec<Name>,
        body: Block,
    },
    Broken(Broken),
}

/// A statement or a line that does not parse.
#[derive(Debug, Clone, Default)]
pub struct Broken {
    /// The word of the language that it starts with, or was most likely meant to.
    pub keyword: Option<&'static str>,
    /// All that it may declare.
    pub words: Vec<Name>,
    /// The block of a statement that is broken only in its header.
    pub body: Option<Block>,
    /// Whether parsing gave up here, at a limit, so that it has no words and may declare anything.
    pub is_rest_of_file: bool,
}

#[derive(Debug, Clone)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

/// `a[i], b[j]: type`
#[derive(Debug, Clone)]
pub struct Declaration {
    pub targets: Vec<Target>,
    pub ty: Expr,
}

/// A declared name, with what stands in its brackets, if it has any.
#[derive(Debug, Clone)]
pub struct Target {
    pub name: Name,
    pub indices: Vec<Index>,
}

#[derive(Debug, Clone)]
pub enum Index {
    /// `_`: the size comes from the text.
    Free(Span),
    /// A count, a grid or a collection of keys.
    Over(Expr),
    /// `k in keys`
    Each { key: Name, keys: Expr },
}

#[derive(Debug, Clone)]
pub struct Let {
    pub target: Target,
    pub ty: Option<Expr>,
    pub value: Expr,
}

#[derive(Debug, Clone)]
pub struct Rule {
    pub is_implied: bool,
    pub label: Option<Expr>,
    pub header: Vec<Clause>,
    pub body: Block,
}

#[derive(Debug, Clone)]
pub enum TechniqueForm {
    /// `= few_values(2)`
    Pattern { name: Expr, pattern: Expr },
    /// A header and lines. Its name is the label.
    Lemma(Rule),
}

#[derive(Debug, Clone)]
pub struct Assertion {
    pub condition: Expr,
    pub message: Option<Expr>,
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: Name,
    pub default: Option<Expr>,
}

#[derive(Debug, Clone)]
pub enum Body {
    Value(Expr),
    Lines(Block),
}

/// One step of a comprehension or a header.
#[derive(Debug, Clone)]
pub enum Clause {
    /// `for value in source`, or `for key, value in source`. A name may be `_`.
    For {
        key: Option<Name>,
        value: Name,
        source: Expr,
    },
    If(Expr),
}

#[derive(Debug, Clone)]
pub struct Block {
    pub lines: Vec<Line>,
    pub span: Span,
}

/// Every kind of line parses in every block; the compiler says which belong where.
#[derive(Debug, Clone)]
pub struct Line {
    pub kind: LineKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum LineKind {
    Expr(Expr),
    /// `for … if … for … { … }`; the first clause is a `for`.
    For {
        clauses: Vec<Clause>,
        body: Block,
    },
    /// `if … { … } else { … }`. An `else if` is an `otherwise` of one line.
    If {
        condition: Expr,
        then: Block,
        otherwise: Option<Block>,
    },
    Let(Let),
    Aux(Declaration),
    Assert(Assertion),
    Rule(Rule),
    Print(Vec<Expr>),
    Broken(Broken),
}

#[derive(Debug, Clone)]
pub struct Expr {
    pub kind: ExprKind,
    /// With any parentheses around it.
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum ExprKind {
    Int(i64),
    /// `r3c4` is row 2, column 3, and `r3c4l2` is that in layer 1.
    Cell {
        row: u32,
        col: u32,
        layer: u32,
    },
    /// Also `true`, `blank`, `int` and their like, which are library names.
    Name(String),
    Text(Vec<TextPart>),
    /// The span of the text between the `"""` marks.
    Raw(Span),
    List(Vec<Expr>),
    /// `[item for … if …]`; the first clause is a `for`.
    Comprehension {
        item: Box<Expr>,
        clauses: Vec<Clause>,
    },
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Binary {
        operator: Operator,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `1 < x <= 3`, or a single comparison.
    Compare {
        first: Box<Expr>,
        rest: Vec<(Comparison, Expr)>,
    },
    /// `a..b`, `a..<b`, or the open `a..`.
    Range {
        start: Box<Expr>,
        end: Option<Box<Expr>>,
        is_inclusive: bool,
    },
    Call {
        function: Name,
        arguments: Vec<Argument>,
    },
    Index {
        target: Box<Expr>,
        indices: Vec<Expr>,
    },
    Field {
        target: Box<Expr>,
        field: Name,
    },
}

#[derive(Debug, Clone)]
pub enum TextPart {
    /// With its escapes already read.
    Plain(String),
    /// `{expr}`
    Hole(Expr),
    /// `{name: type}`
    Field { name: Name, ty: Expr },
}

#[derive(Debug, Clone)]
pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Iff,
    Implies,
    Or,
    And,
    In,
    NotIn,
    Is,
    IsNot,
    Union,
    /// `type as look`
    As,
    Add,
    Subtract,
    Multiply,
    /// `/`, which is exact.
    Divide,
    /// `div`, which rounds down.
    Quotient,
    /// `mod`
    Remainder,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Statement {
    pub(super) fn rest_of_file(span: Span) -> Self {
        let broken = Broken { is_rest_of_file: true, ..Broken::default() };
        Statement { kind: StatementKind::Broken(broken), doc: String::new(), span }
    }
}

impl Operator {
    pub fn is_arithmetic(self) -> bool {
        use Operator::{Add, Divide, Multiply, Quotient, Remainder, Subtract};
        matches!(self, Add | Subtract | Multiply | Divide | Quotient | Remainder)
    }
}
