//! Sources, spans and errors. A diagnostic is plain data until it is shown as a miette report.

mod report;

use std::sync::{Arc, OnceLock};

pub use report::printable;

/// A text that diagnostics point into: a rules file or an input.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// How many lines of the file come before the text: a long batch is read a part at a time.
    pub first_line: usize,
}

/// A range of bytes in a [`Source`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

/// A span with its source.
#[derive(Debug, Clone)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Span,
}

/// Whose fault it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Rules,
    Input,
    Usage,
    /// A stated limit on size was passed.
    Limit,
    /// The time ran out, or the work was cancelled, before there was anything to report.
    Stopped,
    /// A bug of ours.
    Internal,
    Warning,
    Note,
}

/// An error, warning or note. It is boxed so that a `Result` stays small.
#[derive(Debug, Clone)]
pub struct Diagnostic(Box<Details>);

#[derive(Debug, Clone)]
pub struct Details {
    pub kind: Kind,
    pub message: String,
    /// The first is the main one. They may lie in different sources.
    pub labels: Vec<Label>,
    pub help: Option<String>,
    /// The errors that the same run found after this one.
    pub later: Vec<Diagnostic>,
    /// Made when the diagnostic is first shown.
    excerpts: OnceLock<report::Excerpts>,
}

#[derive(Debug, Clone)]
pub struct Label {
    pub place: Place,
    pub text: String,
}

/// One run reports no more errors than this.
pub const MAX_ERRORS: usize = 50;

pub type Result<T> = std::result::Result<T, Diagnostic>;

impl Source {
    /// The most bytes in one source.
    pub const MAX_SIZE: usize = 256 << 20;

    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into(), first_line: 0 })
    }

    pub fn at(self: &Arc<Self>, span: Span) -> Place {
        Place { source: Arc::clone(self), span }
    }

    pub fn whole(self: &Arc<Self>) -> Place {
        self.at(Span::new(0, self.text.len()))
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.start as usize..span.end as usize]
    }

    /// The span of a slice of the text.
    pub fn span_of(&self, part: &str) -> Span {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        debug_assert!(start <= self.text.len(), "it must be borrowed from this source");
        Span::new(start, start + part.len())
    }

    pub fn place_of(self: &Arc<Self>, part: &str) -> Place {
        self.at(self.span_of(part))
    }
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Place) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && self.span == other.span
    }
}

impl Place {
    pub fn text(&self) -> &str {
        self.source.slice(self.span)
    }

    pub fn contains(&self, inner: &Place) -> bool {
        Arc::ptr_eq(&self.source, &inner.source)
            && self.span.start <= inner.span.start
            && inner.span.end <= self.span.end
    }

    /// The line and the column, in characters, at which it starts. Both count from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        let (line, column) = position(&self.source.text, self.span.start as usize);
        (self.source.first_line + line + 1, column + 1)
    }
}

impl Diagnostic {
    pub fn new(kind: Kind, message: impl Into<String>) -> Self {
        let (message, excerpts) = (message.into(), OnceLock::new());
        let (labels, later) = (Vec::new(), Vec::new());
        Self(Box::new(Details { kind, message, labels, help: None, later, excerpts }))
    }

    /// Fails with the first of some errors, which carries the others.
    pub fn fail_with(errors: Vec<Diagnostic>) -> Result<()> {
        let mut errors = errors.into_iter();
        let Some(mut first) = errors.next() else { return Ok(()) };
        first.later.extend(errors);
        Err(first)
    }

    /// Itself and those that it carries, each alone, in the order of the text.
    pub fn all(&self) -> Vec<Diagnostic> {
        let mut first = self.clone();
        let later = std::mem::take(&mut first.later);
        in_text_order([vec![first], later].concat())
    }

    pub fn label(mut self, place: Place, text: impl Into<String>) -> Self {
        self.labels.push(Label { place, text: text.into() });
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// The error for a byte that could not be decoded, if there is one on the line that this points at. Else itself.
    pub fn or_undecodable(self) -> Self {
        let Some(Label { place: Place { source, span }, .. }) = self.labels.first() else {
            return self;
        };
        let start = source.text[..span.start as usize].rfind('\n').map_or(0, |at| at + 1);
        let line = source.text[start..].lines().next().unwrap_or_default();
        let before_comment = line.split(" # ").next().unwrap_or_default();
        let stray = [source.slice(*span).lines().next().unwrap_or_default(), before_comment]
            .into_iter()
            .find_map(|text| text.matches(char::REPLACEMENT_CHARACTER).next());
        let Some(stray) = stray else { return self };
        Self::new(self.kind, format!("{} has a byte that is not UTF-8", source.name))
            .label(source.place_of(stray), "here")
            .help("save the file as UTF-8")
    }
}

impl std::ops::Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        self.0.excerpts.take();
        &mut self.0
    }
}

/// The sources keep the order in which they first come.
pub fn in_text_order(diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let name = |each: &Diagnostic| each.labels.first().map(|it| it.place.source.name.clone());
    let names: Vec<_> = diagnostics.iter().map(name).collect();
    let mut sorted = diagnostics;
    sorted.sort_by_cached_key(|each| {
        let source = names.iter().position(|other| *other == name(each));
        (source, each.labels.first().map(|label| label.place.span.start))
    });
    sorted
}

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let tolerance = name.chars().count().div_ceil(3);
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance && distance < name.chars().count())
        .min()
        .map(|(_, candidate)| candidate)
}

/// The line and the column, in characters, of a byte of `text`. Both count from 0.
fn position(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    (before.bytes().filter(|&byte| byte == b'\n').count(), before[line_start..].chars().count())
}
