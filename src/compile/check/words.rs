//! Types in words: as the reference writes them, and as a warning does.

use std::fmt;

use super::ty::{Collection, Form, Kind, Ty};
use crate::value::{Alternative, Value};

/// More texts than this show as `text`.
const MOST_TEXTS: usize = 8;

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.alternatives().join(" | "))
    }
}

impl Ty {
    fn alternatives(&self) -> Vec<String> {
        if self.is_never() || self.kinds().any(|kind| matches!(kind, Kind::Any)) {
            return vec!["any".into()];
        }
        let ints = self.kinds().filter(|kind| kind.is_int()).count();
        let texts = self.kinds().filter_map(Kind::text);
        let is_any_text = Vec::from_iter(texts)
            .iter()
            .enumerate()
            .any(|(count, text)| text.is_none() || count >= MOST_TEXTS);
        let mut words: Vec<String> = Vec::new();
        for kind in self.kinds() {
            let word = match kind {
                &Kind::Int(Some((min, max))) if ints == 1 && min < max => {
                    Alternative::Integers(min, max).to_string()
                }
                Kind::Text(_) | Kind::Hidden if is_any_text => "text".into(),
                _ => kind.to_string(),
            };
            if !words.contains(&word) {
                words.push(word);
            }
        }
        words
    }

    /// In parentheses, if it is a union.
    fn grouped(&self) -> String {
        match &self.alternatives()[..] {
            [only] => only.clone(),
            several => format!("({})", several.join(" | ")),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            _ if let Some(Some(text)) = self.text() => return f.write_str(&quoted(text)),
            Kind::Any => "any",
            Kind::Blank => "blank",
            Kind::Bool(_) => "bool",
            Kind::Int(_) => "int",
            Kind::Text(_) | Kind::Hidden => "text",
            Kind::Cell => "cell",
            Kind::Edge => "edge",
            Kind::Member(of, _) => of,
            Kind::Look => "look",
            Kind::Regions => "regions",
            Kind::Function(_) => "function",
            Kind::Type(set) => return write!(f, "type of {}", set.values.grouped()),
            Kind::Record(record) => {
                let fields = record.fields.iter().map(|(name, ty)| format!("{name}: {ty}"));
                return write!(f, "{{{}}}", Vec::from_iter(fields).join(", "));
            }
            Kind::Collection(labels) if labels.form == Form::Labels => "regions",
            Kind::Collection(collection) => {
                write!(f, "{} of {}", collection.noun(), collection.item.grouped())?;
                return match collection.noun() {
                    "table" => write!(f, " by {}", collection.key.grouped()),
                    _ => Ok(()),
                };
            }
        })
    }
}

impl Kind {
    /// To follow "this is".
    pub fn described(&self) -> String {
        match self {
            Kind::Any | Kind::Blank | Kind::Text(None) => self.to_string(),
            Kind::Hidden | Kind::Text(_) => format!("the text {self}"),
            Kind::Bool(_) => "a condition".into(),
            Kind::Int(Some((min, max))) if min == max => format!("the number {min}"),
            Kind::Int(_) => "a number".into(),
            Kind::Edge => "an edge".into(),
            Kind::Member(of, Some(name)) => format!("the {of} `{name}`"),
            Kind::Member(of, None) => format!("a member of `{of}`"),
            Kind::Record(_) => "a token with fields".into(),
            Kind::Collection(collection) => format!("a {}", collection.noun()),
            Kind::Type(set) if set.values.only().is_some_and(Kind::is_int) => "a range".into(),
            Kind::Type(_) => "a type".into(),
            Kind::Regions => "a division into regions".into(),
            Kind::Cell | Kind::Look | Kind::Function(_) => format!("a {self}"),
        }
    }
}

impl Collection {
    fn noun(&self) -> &'static str {
        match &self.key {
            key if key.must_be(Kind::is_cell) => "grid",
            key if key.must_be(Kind::is_int) && self.form != Form::Table => "list",
            key if key.is_never() || key.may_be(|_| false) => "collection",
            _ => "table",
        }
    }
}

fn quoted(text: &str) -> String {
    Value::text(text).quoted()
}
