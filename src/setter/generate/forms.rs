//! The forms that the entries of a given may have, from its type, and random values of them.

use std::sync::Arc;

use crate::engine::Random;
use crate::value::{Alternative, Form, HIDDEN, Pattern, PatternPart, Record, Type, Value};

/// A compound token has a form for each combination of its fields' forms, up to so many.
const MOST_COMBINATIONS: usize = 12;
/// A range up to this wide is taken whole. Of a wider one, the usual numbers are preferred.
const NARROW: i64 = 12;
/// A range with ends is cut short only if it is wider than this.
const WIDE: i64 = 4096;

/// The bounds that a type leaves open.
#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    /// Where free numbers are best chosen.
    pub usual: (i64, i64),
    pub greatest: i64,
    /// How many cells a line of values speaks of.
    pub line: usize,
}

/// Hidden clues are never made up, and neither is free text.
pub fn forms_of(ty: &Type, bounds: Bounds) -> Vec<Form> {
    let mut forms = Vec::new();
    for alternative in &ty.alternatives {
        match alternative {
            &Alternative::Integers(mut min, mut max) => {
                if max.saturating_sub(min) > WIDE {
                    min = min.max(max.min(0).saturating_sub(bounds.greatest));
                    max = max.min(min.max(0).saturating_add(bounds.greatest));
                }
                forms.extend((min < max).then_some(Form::Number(min, max)));
                forms.extend((min == max).then_some(Form::Known(Value::Int(min))));
            }
            Alternative::Bool => forms.extend([false, true].map(|it| Form::Known(Value::Bool(it)))),
            Alternative::Exactly(value) if value.as_text() == Some(HIDDEN) => {}
            Alternative::Exactly(value) => forms.push(Form::Known(value.clone())),
            Alternative::Pattern(pattern) => forms.extend(records(pattern, bounds)),
            Alternative::Line(ty) => {
                let mut items = forms_of(ty, Bounds { greatest: bounds.line as i64, ..bounds });
                if items.iter().any(|item| item.numbers() > 0) {
                    items.retain(|item| item.numbers() > 0);
                }
                // Plain numbers mostly measure runs, which have gaps between them.
                let has_gaps = matches!(items[..], [Form::Number(..)]);
                let longest = if has_gaps { bounds.line.div_ceil(2) } else { bounds.line };
                forms.extend((!items.is_empty()).then_some(Form::Line(items, longest)));
            }
            Alternative::Text | Alternative::Cell => {}
        }
    }
    let mut distinct: Vec<Form> = Vec::new();
    for form in forms {
        if !distinct.contains(&form) {
            distinct.push(form);
        }
    }
    // Blank comes first, where a solver that has no reason to choose will stay.
    distinct.sort_by_key(|form| *form != Form::BLANK);
    distinct
}

/// A mark's cells are left blank here.
fn records(pattern: &Arc<Pattern>, bounds: Bounds) -> Vec<Form> {
    let fields = pattern.fields().map(|(name, ty)| match name {
        Pattern::CELLS if matches!(ty.alternatives[..], [Alternative::Line(_)]) => {
            vec![Form::BLANK]
        }
        _ => forms_of(ty, bounds),
    });
    let fields: Vec<Vec<Form>> = fields.collect();
    if fields.iter().map(Vec::len).fold(1, usize::saturating_mul) > MOST_COMBINATIONS {
        return vec![Form::Record(Arc::clone(pattern), fields)];
    }
    let mut rows: Vec<Vec<Vec<Form>>> = vec![Vec::new()];
    for forms in &fields {
        let longer = rows.iter().flat_map(|row| {
            forms.iter().map(move |form| [&row[..], &[vec![form.clone()]]].concat())
        });
        rows = longer.collect();
    }
    let is_word = |part: &PatternPart| match part {
        PatternPart::Literal(text) => text.contains(char::is_alphanumeric),
        PatternPart::Field { name, .. } => name == Pattern::CELLS,
    };
    // A token of nothing but punctuation says no more than a blank.
    if !pattern.parts.iter().any(is_word) {
        rows.retain(|row| row.iter().any(|forms| forms[..] != [Form::BLANK]));
    }
    rows.into_iter().map(|row| Form::Record(Arc::clone(pattern), row)).collect()
}

/// The form of a compound token or a mark that has hidden fields, with those open.
pub fn revealing(value: &Value, bounds: Bounds) -> Option<Form> {
    let Value::Record(record) = value else { return None };
    let fields = || record.pattern.fields().map(|field| field.1).zip(&record.fields);
    let forms = fields().map(|(ty, field)| match ty.is_hidden(field) {
        true => forms_of(ty, bounds).into_iter().filter(|it| *it != Form::BLANK).collect(),
        false => vec![Form::Known(field.clone())],
    });
    let has_hidden = fields().any(|(ty, field)| ty.is_hidden(field));
    has_hidden.then(|| Form::Record(Arc::clone(&record.pattern), forms.collect()))
}

/// The form of a mark, over these cells.
pub fn over(form: &Form, cells: &Value) -> Form {
    let mut form = form.clone();
    if let Form::Record(_, fields) = &mut form {
        fields[0] = vec![Form::Known(cells.clone())];
    }
    form
}

pub fn random_value(form: &Form, bounds: Bounds, random: &mut Random) -> Value {
    let any = |forms: &[Form], random: &mut Random| match forms.get(random.below(forms.len())) {
        Some(form) => random_value(form, bounds, random),
        None => Value::Blank,
    };
    match form {
        Form::Known(value) => value.clone(),
        &Form::Number(min, max) => {
            let (low, high) = usual((min, max), bounds);
            Value::Int(random.between(low, high))
        }
        Form::Record(pattern, fields) => {
            let fields = fields.iter().map(|forms| any(forms, random)).collect();
            Value::Record(Arc::new(Record { pattern: Arc::clone(pattern), fields }))
        }
        Form::Line(items, longest) => {
            let length = 1 + random.below(longest.div_ceil(2));
            Value::list((0..length.min(*longest)).map(|_| any(items, random)))
        }
    }
}

pub fn least_value(form: &Form) -> Value {
    match form {
        Form::Known(value) => value.clone(),
        Form::Number(min, _) => Value::Int(*min),
        Form::Record(pattern, fields) => {
            let fields = fields.iter().map(|forms| forms.last().map_or(Value::Blank, least_value));
            Value::Record(Arc::new(Record {
                pattern: Arc::clone(pattern),
                fields: fields.collect(),
            }))
        }
        Form::Line(..) => Value::list([]),
    }
}

/// The part of a range in which free numbers are chosen.
pub fn usual((min, max): (i64, i64), bounds: Bounds) -> (i64, i64) {
    let (low, high) = (min.max(bounds.usual.0), max.min(bounds.usual.1));
    if max - min <= NARROW || low > high { (min, max) } else { (low, high) }
}

/// The value with one of its numbers one more or less.
pub fn nudged(value: &Value, random: &mut Random) -> Value {
    match value {
        Value::Int(number) => Value::Int(number + if random.coin() { 1 } else { -1 }),
        Value::Record(record) => {
            let (mut record, field) = (Record::clone(record), random.below(record.fields.len()));
            if let Some(field) = record.fields.get_mut(field) {
                *field = nudged(field, random);
            }
            Value::Record(Arc::new(record))
        }
        _ => value.clone(),
    }
}

/// Every number in a value.
pub fn numbers_in(value: &Value) -> Vec<i64> {
    match value {
        Value::Record(record) => record.fields.iter().flat_map(numbers_in).collect(),
        Value::Collection(line) => line.items().iter().flat_map(numbers_in).collect(),
        _ => Vec::from_iter(value.as_int()),
    }
}
