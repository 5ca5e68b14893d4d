//! What a type says of its values besides which they are: how they look, how they are spelt, and
//! what they stand for. Pictures, plain text, readers and symmetry all work from this alone.

use std::sync::Arc;

use super::marks::{Anchor, Border, Colour, Pen, Ruling, Symbol};
use super::{Alternative, Type, Value};
use crate::board::Direction;

/// The token of a clue whose value is not told.
pub const HIDDEN: &str = "?";

/// An aspect of some of a type's values.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Applied {
    pub to: Vec<Alternative>,
    pub aspect: Aspect,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Aspect {
    Look(Look),
    /// How the values are printed, and read.
    Spelling(Spelling),
    /// Another way in which an input may spell them. Of a compound token, it spells the literal parts.
    Alphabet(Spelling),
    /// They are clues, and [`HIDDEN`] is one whose value is not told.
    Clue,
    /// They name directions, which turn with the board.
    Compass,
    /// They are printed in the answer's grid, though they are no part of a `find`.
    Echoed,
    /// Equal values make a region, and mean nothing else.
    Regions,
    /// Conditions on edges, which are printed as the ways in which a line leaves each vertex.
    Line,
    /// Conditions on borders, which are printed as a shading of what they enclose.
    Boundary,
    /// Records whose first field, `cells`, is the list of cells that a mark spans.
    Span,
    /// Marks whose cells may lie off the board.
    Outside,
}

/// Some values, each with its token.
pub type Spelling = Arc<[(Value, String)]>;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Look {
    Fill(Colour),
    /// One that points, with no `towards`, follows a value that is a [`Aspect::Compass`] direction.
    /// On a mark that spans cells, it is at the first.
    Symbol {
        symbol: Symbol,
        colour: Option<Colour>,
        towards: Option<Direction>,
        on: Option<Direction>,
    },
    /// The value, or other text in its place.
    Label {
        text: Option<String>,
        corner: Option<Direction>,
    },
    /// Along an edge, through the cells of a mark, across a cell `towards` a side or a corner, or
    /// else from each number to the next.
    Pen {
        pen: Pen,
        colour: Option<Colour>,
        towards: Option<Direction>,
    },
    /// Around a region, or the cells of a mark.
    Border(Border),
    /// Of the whole board. On a `let` of cells, it makes holes of the others.
    Ruling(Ruling),
    Anchor(Anchor),
    Nothing,
}

impl Type {
    /// The aspect alone, as `as` takes it.
    pub fn of_aspect(aspect: Aspect) -> Type {
        Type::default().with(aspect)
    }

    /// With one more aspect of all its values.
    pub fn with(mut self, aspect: Aspect) -> Type {
        self.aspects.push(Applied { to: self.alternatives.clone(), aspect });
        self
    }

    /// Takes in the values of another type that it lacks, with their aspects, if they have any.
    pub fn take_aspects(&mut self, other: &Type) {
        for Applied { to, aspect } in &other.aspects {
            let has_it = |each: &&Alternative| {
                self.aspects.iter().any(|own| own.aspect == *aspect && own.to.contains(each))
            };
            let to: Vec<_> = to.iter().filter(|each| !has_it(each)).cloned().collect();
            for each in &to {
                if !self.alternatives.contains(each) {
                    self.alternatives.push(each.clone());
                }
            }
            if !to.is_empty() {
                self.aspects.push(Applied { to, aspect: aspect.clone() });
            }
        }
    }

    /// Whether any of its values has the aspect.
    pub fn has(&self, aspect: &Aspect) -> bool {
        self.aspects.iter().any(|applied| applied.aspect == *aspect)
    }

    pub fn aspects_of<'t>(&'t self, value: &'t Value) -> impl Iterator<Item = &'t Aspect> {
        let applies = |applied: &&Applied| applied.to.iter().any(|each| each.contains(value));
        self.aspects.iter().filter(applies).map(|applied| &applied.aspect)
    }

    /// Blank and false have a look only where it was given to them alone. Any other value that the
    /// type does not hold, as that of a `let` may be, has all its looks.
    pub fn looks<'t>(&'t self, value: &'t Value) -> impl Iterator<Item = &'t Look> {
        let is_empty = matches!(value, Value::Blank | Value::Bool(false));
        self.aspects.iter().filter_map(move |Applied { to, aspect }| {
            let Aspect::Look(look) = aspect else { return None };
            let applies = match is_empty {
                true => is_only(to, value),
                false => to.iter().any(|each| each.contains(value)) || !self.contains(value),
            };
            applies.then_some(look)
        })
    }

    /// The looks of any of its values.
    pub fn all_looks(&self) -> impl Iterator<Item = &Look> {
        self.aspects.iter().filter_map(|applied| match &applied.aspect {
            Aspect::Look(look) => Some(look),
            _ => None,
        })
    }

    /// Whether a value is written as text, besides its looks. A look stands in for a single value,
    /// and lies under one of a range, a compound token or a hidden clue.
    pub fn is_written(&self, value: &Value) -> bool {
        let is_single = || {
            let has_own_look =
                |it: &Applied| matches!(it.aspect, Aspect::Look(_)) && is_only(&it.to, value);
            self.alternatives.contains(&Alternative::Exactly(value.clone()))
                || self.aspects.iter().any(has_own_look)
        };
        let stands_in = |look: &Look| match look {
            Look::Label { .. } | Look::Nothing | Look::Border(_) => true,
            Look::Ruling(_) | Look::Anchor(_) => false,
            _ => is_single() && !self.is_hidden(value),
        };
        !matches!(value, Value::Blank | Value::Bool(_)) && !self.looks(value).any(stands_in)
    }

    pub fn is_hidden(&self, value: &Value) -> bool {
        value.as_text() == Some(HIDDEN) && self.has(&Aspect::Clue)
    }

    /// Each value that has a token of its own, with that token. The last for a value is printed.
    pub fn spellings(&self) -> impl DoubleEndedIterator<Item = &(Value, String)> {
        self.aspects.iter().flat_map(|applied| match &applied.aspect {
            Aspect::Spelling(spelling) => &spelling[..],
            _ => &[],
        })
    }

    pub fn alphabets(&self) -> impl Iterator<Item = &Spelling> {
        self.aspects.iter().filter_map(|applied| match &applied.aspect {
            Aspect::Alphabet(alphabet) => Some(alphabet),
            _ => None,
        })
    }

    /// With this alphabet as its spelling, if it is one of its own.
    pub fn spelt_in(mut self, alphabet: &Spelling) -> Type {
        let is_it = |it: &&Applied| matches!(&it.aspect, Aspect::Alphabet(own) if own == alphabet);
        let to = self.aspects.iter().find(is_it).map(|applied| applied.to.clone());
        self.aspects
            .extend(to.map(|to| Applied { to, aspect: Aspect::Spelling(alphabet.clone()) }));
        self
    }

    /// With the alphabet at this position as its spelling, if it has so many.
    pub fn spelt_in_nth(self, position: Option<usize>) -> Type {
        match position.and_then(|position| self.alphabets().nth(position)).cloned() {
            Some(alphabet) => self.spelt_in(&alphabet),
            None => self,
        }
    }

    /// The literal parts of its compound tokens that are spelt otherwise, each with that spelling.
    pub fn respelt_literals(&self) -> impl Iterator<Item = (&str, &str)> {
        let pairs =
            self.aspects.iter().flat_map(|applied| match (&applied.to[..], &applied.aspect) {
                ([Alternative::Pattern(_)], Aspect::Spelling(spelling)) => &spelling[..],
                _ => &[],
            });
        pairs.filter_map(|(literal, token)| Some((literal.as_text()?, token.as_str())))
    }

    /// A known value, as plain text has it.
    pub fn spell(&self, value: &Value) -> String {
        let own = self.spellings().rfind(|(each, _)| each == value);
        match (own, value) {
            (Some((_, token)), _) => token.clone(),
            (None, Value::Record(_)) => self
                .respelt_literals()
                .fold(value.to_string(), |token, (own, other)| token.replace(own, other)),
            (None, Value::Int(number)) => number.to_string(),
            (None, _) => value.to_string(),
        }
    }
}

fn is_only(alternatives: &[Alternative], value: &Value) -> bool {
    matches!(alternatives, [Alternative::Exactly(only)] if only == value)
}
