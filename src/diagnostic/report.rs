//! A diagnostic as miette sees it.
//!
//! miette is given short, cleaned excerpts in place of the sources. It would print a line whole however long, panic
//! beyond column 65,535, count columns in bytes, drop a label at the end of a file, pass control codes through, and
//! show only one source.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

use miette::{
    LabeledSpan, MietteError, MietteSpanContents, Severity, SourceCode, SourceSpan, SpanContents,
};

use super::{Diagnostic, Kind, Label, Source};

/// The most characters shown of a line.
const WINDOW: usize = 110;
/// A longer span is shown by its first line.
const MAX_SPAN_LINES: usize = 8;
const MAX_LABELS: usize = 40;

/// Text that is safe to show: control codes, but for line breaks and tabs, are replaced by visible signs.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(|character| visible(character) == character) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.chars().map(visible).collect())
}

fn visible(character: char) -> char {
    match character {
        '\n' | '\t' => character,
        '\0'..='\x1f' => {
            char::from_u32(0x2400 + character as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
        }
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ => character,
    }
}

impl Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&printable(&self.message))
    }
}

impl std::error::Error for Diagnostic {}

impl miette::Diagnostic for Diagnostic {
    fn severity(&self) -> Option<Severity> {
        Some(match self.kind {
            Kind::Warning => Severity::Warning,
            Kind::Note => Severity::Advice,
            _ => Severity::Error,
        })
    }

    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(printable(self.help.as_ref()?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.excerpts())
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpts().labels.iter().cloned()))
    }
}

impl Diagnostic {
    fn excerpts(&self) -> &Excerpts {
        self.0.excerpts.get_or_init(|| Excerpts::new(&self.labels))
    }

    /// The report as a user sees it, without colour.
    #[cfg(test)]
    pub fn shown(&self) -> String {
        let handler =
            miette::GraphicalReportHandler::new_themed(miette::GraphicalTheme::unicode_nocolor());
        let mut report = String::new();
        handler
            .with_width(120)
            .render_report(&mut report, self)
            .expect("a string takes any report");
        report.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

/// The lines around each label, one excerpt after another in a single text.
#[derive(Debug, Clone, Default)]
pub struct Excerpts {
    text: String,
    excerpts: Vec<Excerpt>,
    labels: Vec<LabeledSpan>,
}

#[derive(Debug, Clone)]
struct Excerpt {
    name: String,
    bytes: Range<usize>,
    first_line: usize,
    /// How many characters are cut from the left of each line, less the one that marks the cut.
    shift: usize,
}

/// A label by lines and columns, which count from 0.
struct Mark<'a> {
    label: &'a Label,
    is_primary: bool,
    start: (usize, usize),
    end: (usize, usize),
}

/// Marks that are close enough to share an excerpt.
struct Cluster<'a> {
    source: &'a Arc<Source>,
    lines: Range<usize>,
    first_column: usize,
    marks: Vec<Mark<'a>>,
}

impl<'a> Mark<'a> {
    fn new(label: &'a Label, is_primary: bool) -> Self {
        let (text, span) = (&label.place.source.text, label.place.span);
        let from = text.floor_char_boundary(span.start as usize);
        let covered = text[from..text.floor_char_boundary(span.end as usize).max(from)].trim_end();
        let start = super::position(text, from);
        let end = match super::position(covered, covered.len()) {
            (0, length) => (start.0, start.1 + length),
            (lines, column) if lines < MAX_SPAN_LINES => (start.0 + lines, column),
            _ => (start.0, usize::MAX),
        };
        Self { label, is_primary, start, end }
    }
}

impl Excerpts {
    fn new(labels: &[Label]) -> Self {
        let mut clusters: Vec<Cluster> = Vec::new();
        for (index, label) in labels.iter().take(MAX_LABELS).enumerate() {
            let mark = Mark::new(label, index == 0);
            let (source, column) = (&label.place.source, mark.start.1);
            let lines = mark.start.0.saturating_sub(1)..mark.end.0 + 2;
            let is_near = |cluster: &&mut Cluster| {
                Arc::ptr_eq(cluster.source, source)
                    && (lines.start <= cluster.lines.end && cluster.lines.start <= lines.end)
                    && (cluster.first_column..cluster.first_column + WINDOW).contains(&column)
            };
            match clusters.iter_mut().find(is_near) {
                Some(cluster) => {
                    cluster.lines =
                        cluster.lines.start.min(lines.start)..cluster.lines.end.max(lines.end);
                    cluster.marks.push(mark);
                }
                None => {
                    let first_column = if column + 10 < WINDOW { 0 } else { column - WINDOW / 2 };
                    clusters.push(Cluster { source, lines, first_column, marks: vec![mark] });
                }
            }
        }
        let mut excerpts = Self::default();
        clusters.iter().for_each(|cluster| excerpts.add(cluster));
        excerpts
    }

    fn add(&mut self, cluster: &Cluster) {
        let start = self.text.len();
        let last_marked = cluster.marks.iter().map(|mark| mark.end.0).max().unwrap_or_default();
        // For each line, the offset of each column shown, and of its end.
        let mut offsets: Vec<Vec<usize>> = Vec::new();
        for (number, line) in cluster
            .source
            .text
            .split('\n')
            .enumerate()
            .take(cluster.lines.end)
            .skip(cluster.lines.start)
        {
            let line = line.trim_end_matches('\r');
            if number > last_marked && line.trim().is_empty() {
                break;
            }
            if cluster.first_column > 0 && !line.is_empty() {
                self.text.push('…');
            }
            let mut characters = line.chars().skip(cluster.first_column);
            let mut columns = vec![self.text.len()];
            for character in characters.by_ref().take(WINDOW) {
                self.text.push(visible(character));
                columns.push(self.text.len());
            }
            // The space gives a label at the line's end something to stand on.
            self.text.push_str(if characters.next().is_some() { "…\n" } else { " \n" });
            offsets.push(columns);
        }
        let offset = |(line, column): (usize, usize)| {
            let columns = &offsets[line - cluster.lines.start];
            columns[column.saturating_sub(cluster.first_column).min(columns.len() - 1)]
        };
        for mark in &cluster.marks {
            let text =
                Some(printable(&mark.label.text).into_owned()).filter(|text| !text.is_empty());
            let span = offset(mark.start)..offset(mark.end);
            let new = if mark.is_primary {
                LabeledSpan::new_primary_with_span
            } else {
                LabeledSpan::new_with_span
            };
            self.labels.push(new(text, span));
        }
        self.excerpts.push(Excerpt {
            name: printable(&cluster.source.name).into_owned(),
            bytes: start..self.text.len(),
            first_line: cluster.source.first_line + cluster.lines.start,
            shift: cluster.first_column.saturating_sub(1),
        });
    }
}

impl SourceCode for Excerpts {
    /// With any context it gives the span's whole excerpt. A span across two excerpts is refused, which keeps them apart.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (start, end) = (span.offset(), span.offset() + span.len());
        let holds = |excerpt: &&Excerpt| excerpt.bytes.contains(&start) && end <= excerpt.bytes.end;
        let excerpt = self.excerpts.iter().find(holds).ok_or(MietteError::OutOfBounds)?;
        let bytes = if before + after == 0 { start..end } else { excerpt.bytes.clone() };
        let (line, column) =
            super::position(&self.text[excerpt.bytes.clone()], bytes.start - excerpt.bytes.start);
        let column = if before + after == 0 { column + excerpt.shift } else { 0 };
        let data = &self.text[bytes.clone()];
        let (name, line) = (excerpt.name.clone(), excerpt.first_line + line);
        Ok(Box::new(MietteSpanContents::new_named(
            name,
            data.as_bytes(),
            bytes.into(),
            line,
            column,
            data.lines().count(),
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Span;

    fn at(text: &str, start: usize, end: usize) -> String {
        let place = Source::new("file", text).at(Span::new(start, end));
        Diagnostic::new(Kind::Input, "wrong").label(place, "here").shown()
    }

    #[test]
    fn a_long_line_is_shown_through_a_window() {
        let report =
            at(&format!("{}X{}", "é".repeat(100_000), "-".repeat(100_000)), 200_000, 200_001);
        assert!(
            report.contains("[file:1:100001]") && report.contains("éX-") && report.len() < 1000,
            "{report}"
        );
    }

    #[test]
    fn a_label_at_the_end_of_the_file_is_kept() {
        for (text, header) in [("", "[file:1:1]"), ("ab", "[file:1:3]"), ("ab\n", "[file:2:1]")] {
            let report = at(text, text.len(), text.len());
            assert!(report.contains(header) && report.contains("here"), "{report}");
        }
    }

    #[test]
    fn control_codes_are_made_visible() {
        let place = Source::new("\x1b[1m", "a\x1b[2J\u{9b}b").at(Span::new(0, 1));
        let report =
            Diagnostic::new(Kind::Input, "\x1b]0;").label(place, "\x07").help("\x08").shown();
        assert!(
            report.chars().all(|character| character == '\n' || !character.is_control()),
            "{report:?}"
        );
        assert!(report.contains("a␛[2J"));
    }

    #[test]
    fn labels_in_two_sources_are_both_shown() {
        let rules = Source::new("rules.puz", "given n: 1..\nassert n < 5, \"too many\"\n");
        let input = Source::new("input.txt", "7\r\n1 2 3\r\n");
        let error = Diagnostic::new(Kind::Input, "too many")
            .label(input.at(Span::new(0, 1)), "this is 7")
            .label(rules.at(Span::new(20, 25)), "demanded here")
            .label(input.at(Span::new(5, 6)), "and this");
        insta::assert_snapshot!(error.shown());
    }

    proptest::proptest! {
        #[test]
        fn any_span_can_be_shown(text in "[a é世\t\r\n]{0,300}", start in 0..400_usize, length in 0..400_usize) {
            proptest::prop_assert!(at(&text, start, start + length).contains("here"));
        }
    }
}
