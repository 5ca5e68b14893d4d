//! Givens that take any clue. The site lets a setter write 17 on a Sudoku of 4 by 4, and such a
//! link can still be copied into another form.

use super::Link;
use crate::compile::{Declaration, Layout};
use crate::diagnostic::Result;
use crate::formats::schema::Schema;
use crate::value::{Alternative, Type, Value};

pub struct Unchecked<'a>(pub &'a dyn Schema);

impl Schema for Unchecked<'_> {
    fn declarations(&self) -> &[Declaration] {
        self.0.declarations()
    }

    fn ty(&self, given: usize, known: &[Option<Value>]) -> Result<Type> {
        let mut ty = self.0.ty(given, known)?;
        if !matches!(ty.alternatives[..], [Alternative::Line(_) | Alternative::Bool]) {
            ty.alternatives.extend([Alternative::Integers(0, i64::MAX), Alternative::Text]);
        }
        Ok(ty)
    }

    fn layout(&self, given: usize, known: &[Option<Value>]) -> Result<Layout> {
        self.0.layout(given, known)
    }

    fn supplied(&self, given: usize, known: &[Option<Value>]) -> Result<Value> {
        self.0.supplied(given, known)
    }

    fn link(&self) -> Option<&Link> {
        self.0.link()
    }
}
