//! What an entry of a given may be, as a few forms with numbers left open.

use std::sync::Arc;

use super::{Pattern, Value};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Form {
    Known(Value),
    /// Inclusive.
    Number(i64, i64),
    /// A compound token or a mark, with the forms of each field.
    Record(Arc<Pattern>, Vec<Vec<Form>>),
    /// A list of up to so many values of these forms.
    Line(Vec<Form>, usize),
}

impl Form {
    pub const BLANK: Form = Form::Known(Value::Blank);

    pub fn admits(&self, value: &Value) -> bool {
        let any = |forms: &[Form], value| forms.iter().any(|form| form.admits(value));
        match (self, value) {
            (Form::Known(known), _) => known == value,
            (Form::Number(min, max), Value::Int(number)) => (min..=max).contains(&number),
            (Form::Record(pattern, fields), Value::Record(record)) => {
                pattern.is_spelt_like(&record.pattern)
                    && fields.iter().zip(&record.fields).all(|(forms, field)| any(forms, field))
            }
            (Form::Line(forms, longest), Value::Collection(line)) => {
                line.len() <= *longest && line.items().iter().all(|item| any(forms, item))
            }
            _ => false,
        }
    }

    /// How many numbers it holds. A line counts as one.
    pub fn numbers(&self) -> usize {
        match self {
            Form::Known(value) => usize::from(value.as_int().is_some()),
            Form::Number(..) | Form::Line(..) => 1,
            Form::Record(_, fields) => {
                let most = |forms: &Vec<Form>| forms.iter().map(Form::numbers).max().unwrap_or(0);
                fields.iter().map(most).sum()
            }
        }
    }
}
