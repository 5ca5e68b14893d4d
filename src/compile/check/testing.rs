//! For tests that hold the check against the evaluator.

use super::ty::{Kind, Ty};
use super::{Checker, Program};
use crate::value::Value;

impl Program {
    /// How the check is wrong, if it is, about a global that has been worked out to a known value.
    pub fn mistyped(&self, global: usize, value: &Value) -> Option<String> {
        let ty = Checker::new(self).global(global).ty;
        (!admits(&ty, value)).then(|| format!("{} is not of the type {ty}", value.quoted()))
    }
}

fn admits(ty: &Ty, value: &Value) -> bool {
    ty.kinds().any(|kind| match (kind, value) {
        (Kind::Any, _) | (Kind::Edge, Value::Edge(_)) | (Kind::Regions, Value::Regions(_)) => true,
        (Kind::Record(_), Value::Record(_)) | (Kind::Type(_), Value::Type(_)) => true,
        (Kind::Collection(_) | Kind::Type(_), Value::Collection(list)) => {
            let Some(own) = kind.members() else { return false };
            list.entries().all(|(key, item)| admits(&own.key, &key) && admits(&own.item, item))
        }
        _ => Ty::of_value(value).kinds().any(|it| !matches!(it, Kind::Any) && it.overlaps(kind)),
    })
}
