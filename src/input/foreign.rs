//! Files that other programs write: `.sdk`, `.non` and Markdown. They are matched to the givens by shape.

use super::Reader;
use super::entries::counted;
use super::gather::{Gathering, Origin};
use super::lexicon::integer;
use super::schema::Extent;
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, Span};

/// The text inside a Markdown code fence, as it is pasted from a chat or a web page.
pub fn unfenced(place: &Place) -> Option<Place> {
    let (_, rest) = place.text().trim_start().strip_prefix("```")?.split_once('\n')?;
    let start = place.span.end as usize - rest.len();
    Some(place.source.at(Span::new(start, start + rest.trim_end().strip_suffix("```")?.len())))
}

/// The `[Puzzle]` section of an `.sdk` file. The other sections hold a player's progress.
pub fn puzzle_section(place: &Place) -> Option<Place> {
    let text = place.text();
    // Only `#` lines may come first, so other input is turned away at its first byte.
    let mut lines = lines(text).skip_while(|(_, line)| line.is_empty() || line.starts_with('#'));
    let (start, heading) =
        lines.next().filter(|(_, line)| line.eq_ignore_ascii_case("[puzzle]"))?;
    let end = lines.find(|(_, line)| line.starts_with('[')).map_or(text.len(), |(at, _)| at);
    let offset = place.span.start as usize;
    Some(place.source.at(Span::new(offset + start + heading.len(), offset + end)))
}

/// The origins of the givens in a `.non` file: the word `rows` before a line of clues for each, and likewise `columns`.
pub fn clue_lines(reader: &Reader, place: &Place) -> Result<Option<Vec<(usize, Origin)>>> {
    let has_word = |word: &str| {
        lines(place.text()).any(|(_, line)| line.split_whitespace().next() == Some(word))
    };
    let Some([rows, columns]) =
        line_lists(reader).filter(|_| has_word("rows") && has_word("columns"))
    else {
        return Ok(None);
    };
    let stated = |word: &str| {
        lines(place.text())
            .find_map(|(_, line)| usize::try_from(integer(line.strip_prefix(word)?.trim())?).ok())
    };
    // An empty line is a line without clues there, so the sections are copied with those spelt out.
    let (mut text, mut sections) = (String::new(), Vec::new());
    let mut all = lines(place.text()).map(|(_, line)| line).peekable();
    while let Some(line) = all.next() {
        text.extend([line, "\n"]);
        let (given, word, size) = match line.split_whitespace().next() {
            Some("rows") => (rows, "rows", "height"),
            Some("columns") => (columns, "columns", "width"),
            _ => continue,
        };
        let mut clues: Vec<_> = std::iter::from_fn(|| {
            all.next_if(|line| !line.starts_with(|c: char| c.is_alphabetic() || c == '#'))
        })
        .collect();
        let (heading, count) = (text.len() - line.len() - 1, stated(size).or_else(|| stated(word)));
        let mut gaps = 0;
        while clues.len() > count.unwrap_or(0) && clues.pop_if(|line| line.is_empty()).is_some() {
            gaps += 1;
        }
        let start = text.len();
        text.extend(clues.iter().flat_map(|line| [if line.is_empty() { "0" } else { line }, "\n"]));
        sections.push((
            given,
            Span::new(start, text.len()),
            Span::new(heading, start - 1),
            size,
            count,
            clues.len(),
        ));
        text.push_str(&"\n".repeat(gaps));
    }
    let source = Source::new(place.source.name.clone(), text);
    let origins =
        sections.into_iter().map(|(given, span, heading, size, count, found)| match count {
            Some(count) if count != found => {
                let message = format!(
                    "the {size} is {count}, but this section has {}",
                    counted(found, "line")
                );
                Err(Diagnostic::new(Kind::Input, message).label(source.at(heading), "after this"))
            }
            _ => Ok((given, Origin::Text(source.at(span)))),
        });
    origins.collect::<Result<_>>().map(Some)
}

/// The two lists of lines, rows first, if they and their sizes are the whole input. The first size counts the rows.
fn line_lists(reader: &Reader) -> Option<[usize; 2]> {
    let &[height, width, first, second] = &reader.format.givens[..] else { return None };
    let declarations = reader.schema.declarations();
    let over = |size: usize| {
        [first, second]
            .into_iter()
            .find(|&list| declarations[list].extents == [Extent::Given { given: size, plus: 0 }])
    };
    let lists = [over(height)?, over(width)?];
    let gathering = Gathering::new(reader.schema, &reader.origins);
    let lists = if declarations[height].name == "width" { [lists[1], lists[0]] } else { lists };
    lists.iter().all(|&list| gathering.lexicon_with_sizes(list, 1).is_line).then_some(lists)
}

/// Each line, trimmed, with the offset at which that starts.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |next, line| {
        *next += line.len();
        Some((*next - line.trim_start().len(), line.trim()))
    })
}
