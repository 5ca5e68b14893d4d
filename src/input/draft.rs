//! The blank puzzle that a new one is made from, when there is no input.

use super::gather::{Gathering, Origin};
use super::{Instance, Reader};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::model::{Alternative, Type, Value};

impl Reader<'_> {
    /// The instance in which the givens that have no value are blank. One that cannot be blank is as
    /// in the example, if that still fits, or else the greatest number of its type.
    pub fn read_draft(&self) -> Result<Instance> {
        let declarations = self.schema.declarations();
        let example = self.schema.example().and_then(|place| {
            let plain = Reader::new(self.schema, &[]).ok()?;
            Some((plain.read_place(place).ok()?.givens, place))
        });
        let origins = self.origins_with(Vec::new());
        let mut gathering = Gathering::new(self.schema, &origins);
        let (mut borrowed, mut notes) = (Vec::new(), Vec::new());
        for given in (0..origins.len()).filter(|&given| matches!(origins[given], Origin::Input)) {
            gathering.gather_needs(given)?;
            let (declaration, ty) =
                (&declarations[given], self.schema.ty(given, &gathering.known)?);
            let is_single = declaration.extents.is_empty();
            let lent = example.as_ref().map(|(givens, place)| {
                let is_alike =
                    |&need: &usize| gathering.known[need] == Some(givens[need].value.clone());
                let origin = Origin::Value(givens[given].value.clone(), (*place).clone());
                (origin, declaration.needs.iter().all(is_alike))
            });
            // Labels mark out regions or cages, which no solution suggests.
            let is_labels = ty.alternatives.contains(&Alternative::Text);
            let blank = match lent {
                Some((_, true)) if is_labels => Err(None),
                _ => gathering.take(given, &Origin::Blank).map_err(Some),
            };
            let Err(refusal) = blank else { continue };
            match (lent, greatest(&ty).filter(|_| is_single)) {
                (Some((_, false)) | None, Some(number)) => {
                    gathering.take(
                        given,
                        &Origin::Value(Value::Int(number), declaration.place.clone()),
                    )?;
                    notes.push(format!("`{}` is not set, so it is {number}", declaration.name));
                }
                (Some((origin, is_alike)), _) if is_alike || is_single => {
                    gathering.take(given, &origin)?;
                    borrowed.push(format!("`{}`", declaration.name));
                }
                _ => refusal.map_or(Ok(()), Err)?,
            }
        }
        let mut instance = gathering.finish()?;
        if !borrowed.is_empty() {
            notes.insert(
                0,
                format!("there is no input, so the example gives {}", borrowed.join(", ")),
            );
        }
        instance.notes.extend(notes.into_iter().map(|note| Diagnostic::new(Kind::Note, note)));
        Ok(instance)
    }
}

fn greatest(ty: &Type) -> Option<i64> {
    ty.integers().bounds().map(|bounds| bounds.1).filter(|&max| max < i64::MAX)
}
