//! Lays an answer's lines over those of a template.

use super::relations::{self, Member};
use super::tokens::{Said, Tokens};
use super::{Claim, Printed, Reading};
use crate::compile::printer::template::{Template, Word};
use crate::diagnostic::{Diagnostic, Result};
use crate::formats::lexicon::{Lexicon, shortened};
use crate::formats::text::fields::{characters, fields, is_space};
use crate::formats::text::lines::uncommented;
use crate::model::{Builder, Model};
use crate::value::Condition;

/// The most ways to pair a token with a word that may be absent.
const MOST_PAIRINGS: usize = 1 << 21;
const FORMS: &str = "write it as `--format plain` prints a solution, or as JSON";

struct Matcher<'a> {
    tokens: Tokens<'a>,
    text: &'a Printed,
    claims: Vec<Claim>,
    /// By group.
    members: Vec<Vec<Member<'a>>>,
    /// The first token that lacks its echo, and the first that has one.
    echoes: [Option<(&'a Word, &'a str)>; 2],
}

pub fn read(
    builder: &mut Builder,
    model: &Model,
    template: &Template,
    text: &Printed,
) -> Result<Reading> {
    let tokens = Tokens { builder, groups: &template.groups, is_partial: text.is_partial };
    let members = template.groups.iter().map(|_| Vec::new()).collect();
    let mut matcher = Matcher { tokens, text, claims: Vec::new(), members, echoes: [None; 2] };
    matcher.lines(template.lines())?;
    if let ([Some((word, token)), Some(_)], false) = (matcher.echoes, text.is_partial) {
        return Err(matcher.misfit(word, token));
    }
    let Matcher { tokens, claims, members, .. } = matcher;
    let mut reading = Reading { claims, is_vague: !template.is_telling, ..Reading::default() };
    for (group, members) in template.groups.iter().zip(members) {
        relations::read(tokens.builder, model, group, &members, &mut reading)?;
    }
    reading.claims.retain(|claim| claim.condition != Condition::TRUE);
    Ok(reading)
}

impl<'a> Matcher<'a> {
    fn lines(&mut self, mut expected: &'a [Vec<Word>]) -> Result<()> {
        let text = self.text;
        let lines_of = |clean: fn(&str) -> &str| -> Vec<&str> {
            let lines = text.place.text().lines().map(clean);
            let lines = lines.map(|line| line.trim_matches(|c| c != '\t' && is_space(c)));
            lines.filter(|line| !line.is_empty()).collect()
        };
        // A row may look like a comment, so comments are looked for only among too many lines.
        let mut lines = lines_of(|line| line);
        if lines.len() > expected.len() {
            lines = lines_of(uncommented);
        }
        let is_variable = expected.iter().any(|line| line.iter().all(Word::is_optional));
        if let ([header, body @ ..], Some(first)) = (expected, lines.first())
            && !body.is_empty()
            && header.iter().all(Word::is_known)
        {
            let has_room = !is_variable && lines.len() > body.len();
            let could_be_row =
                !is_variable && lines.len() == body.len() && body[0].len() == header.len();
            if !has_room && (could_be_row || self.row(header, first).is_err()) {
                expected = body;
            }
        }
        if is_variable && lines.len() != expected.len() {
            let words: Vec<&Word> = expected.iter().flatten().collect();
            // An unfinished answer may leave whole lines out.
            let mut gaps = Vec::new();
            if text.is_partial && lines.len() < expected.len() {
                gaps.push(0);
                lines.iter().for_each(|line| gaps.push(gaps[gaps.len() - 1] + spaced(line).len()));
            }
            return self.sequence(&words, text.place.text().trim_matches(is_space), &gaps);
        }
        for (words, line) in expected.iter().zip(&lines) {
            if words.iter().any(Word::is_optional) {
                self.sequence(&Vec::from_iter(words), line, &[])?;
            } else {
                for (word, (token, said)) in words.iter().zip(self.row(words, line)?) {
                    self.record(word, token, said);
                }
            }
        }
        let count = || {
            format!("the answer has {}, and needs {}", counted(lines.len(), "line"), expected.len())
        };
        match lines.get(expected.len()) {
            Some(spare) => Err(text.error(spare, count(), "one too many").help(FORMS)),
            None if lines.len() < expected.len() => {
                Err(text.error(text.end(), count(), "it ends here").help(FORMS))
            }
            None => Ok(()),
        }
    }

    /// One token for each word: the line's fields, or its characters if it has no spaces.
    fn row(&mut self, words: &[Word], line: &'a str) -> Result<Vec<(&'a str, Said<'a>)>> {
        let mut separated = fields(line, &Lexicon::plain());
        while separated.len() > words.len() && separated.last() == Some(&"") {
            separated.pop();
        }
        // A comma or a bar may be printed text, and no separator.
        let spaced = spaced(line);
        let squeezed = if spaced.len() == 1 { characters(spaced[0]).collect() } else { Vec::new() };
        let (found, mut error) = (separated.len(), None);
        for tokens in [spaced, separated, squeezed].into_iter().filter(|it| it.len() == words.len())
        {
            let read = |(word, token): (&Word, &'a str)| match self.tokens.word(word, token) {
                Some(said) => Ok((token, said)),
                None => Err(self.misfit(word, token)),
            };
            match words.iter().zip(tokens).map(read).collect() {
                Ok(row) => return Ok(row),
                Err(misfit) => error = Some(misfit),
            }
        }
        Err(error.unwrap_or_else(|| {
            let message =
                format!("this line has {}, and needs {}", counted(found, "token"), words.len());
            self.text.error(line, message, "here").help(FORMS)
        }))
    }

    /// Words that may be absent make one claim together.
    fn sequence(&mut self, words: &[&Word], text: &str, gaps: &[usize]) -> Result<()> {
        let tokens = spaced(text);
        let optional = words.iter().filter(|word| word.is_optional()).count();
        if words.len().saturating_mul(optional.min(tokens.len())) > MOST_PAIRINGS {
            let error = self.text.error(text, "this text is too long to be read back", "here");
            return Err(error.help("write the `find`s in order, or as JSON"));
        }
        let condition = self.tokens.sequence(words, &tokens, gaps);
        if condition == Condition::FALSE {
            return Err(self.text.error(text, "the rules never print this", "here").help(FORMS));
        }
        let place = self.text.place.source.place_of(text);
        self.claims.push(Claim { condition, place, cell: None, is_direct: false });
        Ok(())
    }

    fn record(&mut self, word: &'a Word, token: &'a str, said: Said<'a>) {
        let (place, cell) = (self.text.place.source.place_of(token), word.cell);
        for (group, position, token) in said.members {
            self.members[group].push(Member { position, token, place: place.clone(), cell });
        }
        if let Some(has_echo) = said.has_echo {
            self.echoes[usize::from(has_echo)].get_or_insert((word, token));
        }
        self.claims.push(Claim { condition: said.holds, place, cell, is_direct: true });
    }

    fn misfit(&self, word: &Word, token: &str) -> Diagnostic {
        let what = if token.is_empty() {
            "an empty field".into()
        } else {
            format!("`{}`", shortened(token))
        };
        let place = word.cell.map_or("here".into(), |cell| format!("at {cell}"));
        let help = self.tokens.describe(word).map_or(FORMS.into(), |it| format!("it must be {it}"));
        self.text.error(token, format!("{what} cannot stand {place}"), "here").help(help)
    }
}

fn spaced(text: &str) -> Vec<&str> {
    text.split(is_space).filter(|it| !it.is_empty()).collect()
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
