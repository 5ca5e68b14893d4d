//! A tree back to text, in the one style, by Wadler's pretty printing.
//!
//! What fits in a line stays in it. The author's own line breaks are kept in only four places: as one
//! empty line, after an opening bracket or brace, between the items of such a bracket, and before an `else`.

mod expression;
mod statement;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;

use pretty::{Arena, DocAllocator, DocBuilder};

use crate::diagnostic::{Result, Source, Span};
use crate::syntax;

const WIDTH: usize = 120;
const INDENT: isize = 2;

type Doc<'a> = DocBuilder<'a, Arena<'a>>;

pub fn format(source: &Arc<Source>) -> Result<String> {
    let (file, arena) = (syntax::parse(source)?, Arena::new());
    let comments = file.comments.iter().copied().collect();
    let mut printer = Printer { arena: &arena, text: &source.text, comments, depth: 0 };
    let lines = printer.lines(
        &file.statements,
        |it| it.span,
        Printer::statement,
        Span::new(0, source.text.len()),
    );
    let text = lines.pretty(WIDTH).to_string();
    Ok(if text.is_empty() { text } else { format!("{}\n", text.trim_start()) })
}

struct Printer<'a> {
    arena: &'a Arena<'a>,
    text: &'a str,
    /// Those that are yet to be printed. Each is printed at the first gap after it.
    comments: VecDeque<Span>,
    /// How many blocks it is in.
    depth: usize,
}

impl<'a> Printer<'a> {
    fn word(&self, word: &'a str) -> Doc<'a> {
        self.arena.text(word)
    }

    fn slice(&self, span: Span) -> &'a str {
        &self.text[span.start as usize..span.end as usize]
    }

    /// Text that takes no room in its line.
    fn unmeasured(&self, text: &'a str) -> Doc<'a> {
        let text = self.arena.alloc(pretty::Doc::BorrowedText(text));
        DocBuilder(self.arena, pretty::Doc::RenderLen(0, text).into())
    }

    /// A token just as it is written, with any comments in a string's holes.
    fn verbatim(&mut self, span: Span) -> Doc<'a> {
        let within = |end: u32| self.comments.partition_point(|comment| comment.start < end);
        self.comments.drain(within(span.start)..within(span.end));
        match self.slice(span).split_once('\n') {
            Some((first, _)) => {
                self.word(first) + self.unmeasured(&self.slice(span)[first.len()..])
            }
            None => self.word(self.slice(span)),
        }
    }

    /// How many line breaks stand just before an offset.
    fn breaks_before(&self, offset: u32) -> usize {
        let space = self.text[..offset as usize].chars().rev();
        space.take_while(|&c| c.is_whitespace() || c == '\u{feff}').filter(|&c| c == '\n').count()
    }

    /// Spaces, commas and parentheses are not counted, since formatting may take some out.
    fn is_short(&self, span: Span) -> bool {
        const LONGEST: usize = 12;
        let is_counted = |c: &char| !c.is_whitespace() && !",()".contains(*c);
        self.slice(span).chars().filter(is_counted).nth(LONGEST).is_none()
    }

    fn has_break(&self, from: u32, to: u32) -> bool {
        self.slice(Span { start: from, end: to.max(from) }).contains('\n')
    }

    /// The comments before an offset, each at the end of a line, but for that line's break.
    fn comments_before(&mut self, offset: u32, keeps_empty_lines: bool) -> Option<Doc<'a>> {
        let mut printed: Option<Doc> = None;
        while let Some(comment) = self.comments.pop_front_if(|comment| comment.start < offset) {
            let breaks = self.breaks_before(comment.start);
            let lead = match breaks {
                0 if printed.is_none() => self.unmeasured("  "),
                _ => self.new_line(keeps_empty_lines && breaks > 1),
            };
            let text = lead + self.unmeasured(self.slice(comment).trim_end());
            printed = Some(printed.into_iter().fold(text, |text, earlier| earlier + text));
        }
        printed
    }

    fn new_line(&self, follows_empty_line: bool) -> Doc<'a> {
        // A second hard line would leave its indent on the empty one.
        self.unmeasured(if follows_empty_line { "\n" } else { "" }) + self.arena.hardline()
    }

    /// A place before an offset where the line may break. It must, if there is a comment.
    fn gap(&mut self, offset: u32, otherwise: Doc<'a>) -> Doc<'a> {
        self.comments_before(offset, false).map_or(otherwise, |it| it + self.arena.hardline())
    }

    /// Some things, each after a line break, and the comments among them up to the end of a span.
    fn lines<T>(
        &mut self,
        items: &'a [T],
        span_of: fn(&T) -> Span,
        print: fn(&mut Self, &'a T) -> Doc<'a>,
        within: Span,
    ) -> Doc<'a> {
        let mut doc = self.arena.nil();
        for (position, item) in items.iter().enumerate() {
            let start = span_of(item).start;
            let comments = self.comments_before(start, true);
            let may_stand_apart = position > 0 || comments.is_some();
            doc = doc + comments + self.new_line(may_stand_apart && self.breaks_before(start) > 1);
            doc += print(self, item);
        }
        doc + self.comments_before(within.end, true)
    }

    /// Items with commas between them.
    fn separated<T>(
        &mut self,
        items: &'a [T],
        span_of: impl Fn(&T) -> Span,
        print: impl Fn(&mut Self, &'a T) -> Doc<'a>,
        layout: Layout,
    ) -> Doc<'a> {
        let mut doc = self.arena.nil();
        for (position, item) in items.iter().enumerate() {
            let Some(earlier) = position.checked_sub(1).map(|it| span_of(&items[it])) else {
                doc += print(self, item);
                continue;
            };
            let start = span_of(item).start;
            let is_kept = layout == Layout::AsWritten && self.has_break(earlier.end, start);
            let gap =
                self.gap(start, if is_kept { self.arena.hardline() } else { self.arena.line() });
            let next = gap + print(self, item);
            doc = doc + "," + if layout == Layout::OneEach { next } else { next.group() };
        }
        doc.group()
    }

    /// What stands in brackets, which a span takes in, from an offset. `print` is told if it starts a line.
    fn bracketed(
        &mut self,
        [open, close]: [&'a str; 2],
        (span, first): (Span, u32),
        print: impl FnOnce(&mut Self, bool) -> Doc<'a>,
    ) -> Doc<'a> {
        let pad = if open == "{" { self.arena.line() } else { self.arena.line_() };
        let is_expanded = self.has_break(span.start, first);
        let lead = self.gap(first, if is_expanded { self.arena.hardline() } else { pad.clone() });
        let inner = lead + print(self, is_expanded);
        let (inner, pad) = match self.comments_before(span.end, false) {
            Some(comments) => (inner + comments, self.arena.hardline()),
            None => (inner, pad),
        };
        (self.word(open) + inner.nest(INDENT) + pad + close).group()
    }

    /// Items in brackets, which a span takes in.
    fn listed<T>(
        &mut self,
        brackets: [&'a str; 2],
        (span, items): (Span, &'a [T]),
        span_of: impl Fn(&T) -> Span,
        print: impl Fn(&mut Self, &'a T) -> Doc<'a>,
    ) -> Doc<'a> {
        let Some(first) = items.first().map(&span_of) else {
            let comments = self.comments_before(span.end, false);
            let inner = comments.map(|it| it.nest(INDENT) + self.arena.hardline());
            return self.word(brackets[0]) + inner + brackets[1];
        };
        let are_short = items.iter().all(|item| self.is_short(span_of(item)));
        self.bracketed(brackets, (span, first.start), |printer, is_expanded| {
            let layout = match () {
                _ if is_expanded => Layout::AsWritten,
                _ if are_short => Layout::Filled,
                _ => Layout::OneEach,
            };
            printer.separated(items, span_of, print, layout)
        })
    }
}

/// How items that do not fit in one line are laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    OneEach,
    /// As many as fit share each line.
    Filled,
    /// Likewise, but the author's rows are kept.
    AsWritten,
}
