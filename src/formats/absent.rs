//! The instance when there is no input: the rules' own values, a blank puzzle, or the example.

use super::gather::{Gathering, Origin, extents};
use super::text::format::names;
use super::{Instance, Reader};
use crate::compile::{Extent, Supply};
use crate::diagnostic::{Diagnostic, Kind, Place, Result};
use crate::value::{Alternative, Aspect, Given, Type, Value};

impl Reader<'_> {
    /// The values that were set or are in the rules, if they cover every given; else a blank puzzle, if a size was set;
    /// else the example.
    pub fn read_own(&self) -> Result<Instance> {
        let (declarations, origins) = (self.schema.declarations(), self.origins_with(Vec::new()));
        let missing: Vec<_> =
            (0..origins.len()).filter(|&given| matches!(origins[given], Origin::Input)).collect();
        let Some(&first) = missing.first() else {
            return Gathering::new(self.schema, &origins).finish();
        };
        let indexed =
            missing.iter().map(|&it| &declarations[it]).filter(|it| !it.extents.is_empty());
        let mut needs = indexed.flat_map(|given| &given.needs);
        let example = self.schema.example().map(|example| || self.read_example(example));
        if needs.any(|need| self.format.givens.contains(need) && !missing.contains(need)) {
            let verb = if missing.len() == 1 { "is" } else { "are" };
            let note = format!(
                "there is no input, so {} {verb} left blank",
                names(declarations, &missing)
            );
            let blank = self.read_blank().map(|blank| blank.noted(note));
            return blank.or_else(|error| example.and_then(|read| read().ok()).ok_or(error));
        }
        example.map(|read| read()).unwrap_or_else(|| {
            let holds = self.format.describe(declarations);
            Err(Diagnostic::new(Kind::Usage, "these rules need an input, and have no example")
                .label(declarations[first].place.clone(), "has no value")
                .help(format!("name an input file, or `-` for standard input; {holds}")))
        })
    }

    /// The instance in which every given that has no other value is blank.
    pub fn read_blank(&self) -> Result<Instance> {
        let blank = |origin| if let Origin::Input = origin { Origin::Blank } else { origin };
        let origins: Vec<_> = self.origins_with(Vec::new()).into_iter().map(blank).collect();
        Gathering::new(self.schema, &origins).finish()
    }

    fn read_example(&self, example: &Place) -> Result<Instance> {
        let outcome = self.read_place(example).map_err(Diagnostic::or_undecodable);
        let Some((place, label)) = self.outdating(example, &outcome) else {
            return Ok(outcome?.noted("there is no input, so the example in the rules is used"));
        };
        let message = format!("the example in {} does not fit these rules", example.source.name);
        let holds = self.format.describe(self.schema.declarations());
        let help = format!("name an input file, or add an `example` of your own; {holds}");
        Err(Diagnostic::new(Kind::Usage, message).label(place.clone(), label).help(help))
    }

    /// What the rules declare or supply that the example of a used file does not allow for.
    fn outdating(&self, example: &Place, read: &Result<Instance>) -> Option<(&Place, &str)> {
        let (schema, declarations) = (self.schema, self.schema.declarations());
        if schema.is_own(example) {
            return None;
        }
        let inputs = self.format.givens.iter().map(|&given| &declarations[given]);
        let added = inputs.filter(|given| given.extents != [Extent::Free] || read.is_err());
        let added = added.map(|given| (&given.place, "the example has no value for this"));
        let fixed =
            declarations.iter().filter(|it| !it.is_setting).filter_map(|it| it.supply.as_ref());
        let supplied = fixed
            .filter(|_| !read.as_ref().is_ok_and(|it| schema.accepts(&it.givens)))
            .map(|(Supply::Text(place) | Supply::Expression(place))| {
                (place, "the example does not allow for this")
            });
        added.chain(supplied).find(|(place, _)| schema.is_own(place))
    }

    /// The givens of the example, as it is written, if it can be read.
    pub fn example_givens(&self) -> Option<Vec<Given>> {
        let plain = Reader::new(self.schema, &[]).ok()?;
        Some(plain.read_place(self.schema.example()?).ok()?.givens)
    }

    /// The instance from which a puzzle is generated. A given that has no value has its usual one, or
    /// else is left for the generator: blank throughout, whatever its type. What cannot be made up is
    /// as in the example, if that still fits, or else the greatest number of its type.
    pub fn read_draft(&self) -> Result<Instance> {
        let draft = self.draft(false)?;
        if self.schema.accepts(&draft.givens) {
            return Ok(draft);
        }
        // The rules may refuse a blank where only free text could stand.
        Ok(self.draft(true).ok().filter(|it| self.schema.accepts(&it.givens)).unwrap_or(draft))
    }

    fn draft(&self, borrows_text: bool) -> Result<Instance> {
        let declarations = self.schema.declarations();
        let example = self.example_givens().zip(self.schema.example());
        let origins = self.origins_with(Vec::new());
        let mut gathering = Gathering::new(self.schema, &origins);
        let (mut borrowed, mut notes) = (Vec::new(), Vec::new());
        for given in (0..origins.len()).filter(|&given| matches!(origins[given], Origin::Input)) {
            gathering.gather_needs(given)?;
            // A usual value may follow from any earlier given.
            (0..given).try_for_each(|earlier| gathering.gather(earlier))?;
            if let Some((value, place)) = self.schema.usual(given, &gathering.known)? {
                gathering.take(given, &Origin::Value(value, place))?;
                continue;
            }
            let (declaration, ty) =
                (&declarations[given], self.schema.ty(given, &gathering.known)?);
            let is_single = declaration.extents.is_empty();
            let is_text = ty.alternatives.contains(&Alternative::Text) && !ty.has(&Aspect::Regions);
            let lent = example.as_ref().map(|(givens, place)| {
                let is_alike =
                    |&need: &usize| gathering.known[need] == Some(givens[need].value.clone());
                let origin = Origin::Value(givens[given].value.clone(), (*place).clone());
                (origin, declaration.needs.iter().all(is_alike))
            });
            let is_lent = matches!(lent, Some((_, true)));
            let blank = match is_lent && is_text && borrows_text {
                true => Err(None),
                false => gathering.take(given, &Origin::Blank).map_err(Some),
            };
            let Err(refusal) = blank else { continue };
            let is_size = |&need: &usize| matches!(&*declarations[need].name, "height" | "width");
            let is_placed = declaration.is_on_board
                || extents(declarations, given).len() == 2
                || declaration.needs.iter().any(is_size);
            let is_token = matches!(ty.alternatives[..], [Alternative::Pattern(_)]);
            let is_made_up = !is_text && if is_single { is_token } else { is_placed || !is_lent };
            let mut entries = gathering.entries(given)?;
            if let Some(count) = entries.count().filter(|_| is_made_up) {
                entries.values = vec![Value::Blank; count];
                gathering.store(given, entries, None);
                continue;
            }
            match (lent, greatest(&ty).filter(|_| is_single)) {
                (Some((_, false)) | None, Some(number)) => {
                    let origin = Origin::Value(Value::Int(number), declaration.place.clone());
                    gathering.take(given, &origin)?;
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
