//! `type as …`: gives the values of a type their looks and spellings.

use rustc_hash::FxHashSet;

use super::Evaluator;
use super::convert::is_finite;
use crate::compile::fault::{Fault, Outcome};
use crate::value::{Alternative, Applied, Aspect, PatternPart, Spelling, Type, Value};

impl Evaluator<'_> {
    /// Looks replace those that the type had, and a spelling comes before its earlier ones.
    pub(super) fn described(&mut self, mut ty: Type, how: &Value) -> Outcome<Type> {
        let added = match how {
            Value::Text(_) => {
                let mut values = self.first_values(&ty, 3)?;
                values.retain(|value| {
                    *value != Value::Bool(false) || ty.alternatives != [Alternative::Bool]
                });
                self.one_by_one(&ty, values, std::slice::from_ref(how))?
            }
            Value::Collection(each) if each.is_known() => {
                let values = self.first_values(&ty, each.len() + 1)?;
                self.one_by_one(&ty, values, each.items())?
            }
            _ => self.for_all(&ty, how)?,
        };
        let is_look = |applied: &Applied| matches!(applied.aspect, Aspect::Look(_));
        if added.iter().any(is_look) {
            ty.aspects.retain(|applied| !is_look(applied));
        }
        self.spend(added.iter().map(|applied| applied.to.len()).sum())?;
        ty.aspects.extend(added);
        Ok(ty)
    }

    /// The aspects of `how`, applied to every value of a type.
    fn for_all(&mut self, ty: &Type, how: &Value) -> Outcome<Vec<Applied>> {
        let aspects = match how {
            Value::Type(how) if !how.aspects.is_empty() => &how.aspects,
            _ => {
                return Err(Fault::expected(
                    "a look, a spelling, or a list of one for each value",
                    how,
                )
                .help("write it like `\"w\" as symbol(\"circle\")` or `bool as [\"-\", \"x\"]`"));
            }
        };
        let mut added = Vec::new();
        for Applied { aspect, .. } in aspects {
            let mut respell = |old: &Spelling| {
                let values = self.first_values(ty, old.len())?.into_iter();
                Ok::<_, Fault>(values.zip(old.iter().map(|each| each.1.clone())).collect())
            };
            let aspect = match aspect {
                Aspect::Spelling(old) => Aspect::Spelling(respell(old)?),
                Aspect::Alphabet(old)
                    if let [Alternative::Pattern(pattern)] = &ty.alternatives[..] =>
                {
                    let literals = pattern.parts.iter().filter_map(|part| match part {
                        PatternPart::Literal(text) => Some(Value::text(text)),
                        PatternPart::Field { .. } => None,
                    });
                    Aspect::Alphabet(literals.zip(old.iter().map(|each| each.1.clone())).collect())
                }
                Aspect::Alphabet(old) => Aspect::Alphabet(respell(old)?),
                _ => aspect.clone(),
            };
            added.push(Applied { to: ty.alternatives.clone(), aspect });
        }
        Ok(added)
    }

    /// A token or a look for each value.
    fn one_by_one(
        &mut self,
        ty: &Type,
        values: Vec<Value>,
        each: &[Value],
    ) -> Outcome<Vec<Applied>> {
        if values.len() != each.len() {
            let (more, given) =
                (if values.len() > each.len() { "more" } else { "fewer" }, each.len());
            return Err(Fault::mistake(format!(
                "{ty} has {more} values than the {given} described here"
            ))
            .help("after `as`, a list has one token or look for each value, in order"));
        }
        if each.iter().all(|how| matches!(how, Value::Text(_) | Value::Int(_))) {
            let spelling = values.into_iter().zip(tokens(each)?).collect();
            return Ok(vec![Applied {
                to: ty.alternatives.clone(),
                aspect: Aspect::Spelling(spelling),
            }]);
        }
        let mut added = Vec::new();
        for (value, how) in values.into_iter().zip(each) {
            added.extend(self.for_all(&Type::new(Alternative::Exactly(value)), how)?);
        }
        Ok(added)
    }

    /// Up to so many of its values, in order, but for a hidden clue and a blank among others.
    fn first_values(&mut self, ty: &Type, most: usize) -> Outcome<Vec<Value>> {
        let mut values = Vec::new();
        for alternative in &ty.alternatives {
            match *alternative {
                Alternative::Integers(min, max) if min != i64::MIN => {
                    values.extend((min..=max).take(most).map(Value::Int));
                }
                _ if let part = Type::new(alternative.clone())
                    && is_finite(&part) =>
                {
                    values.extend(self.values_of(&part)?);
                }
                _ => {
                    return Err(Fault::mistake(format!(
                        "the values of {ty} cannot be listed in order"
                    )));
                }
            }
        }
        values.retain(|value| {
            !ty.is_hidden(value) && (!value.is_blank() || ty.alternatives.len() == 1)
        });
        values.truncate(most);
        Ok(values)
    }
}

/// Texts or numbers as the tokens of a spelling.
pub fn tokens(items: &[Value]) -> Outcome<Vec<String>> {
    let mut seen = FxHashSet::default();
    let token = |item: &Value| match (item, item.to_string()) {
        (Value::Text(_) | Value::Int(_), token)
            if token.is_empty() || token.contains(char::is_whitespace) =>
        {
            Err(Fault::mistake(format!("{} cannot be a token", item.quoted()))
                .label("empty, or has a space"))
        }
        (Value::Text(_) | Value::Int(_), token) if seen.insert(token.clone()) => Ok(token),
        (Value::Text(_) | Value::Int(_), token) => {
            Err(Fault::mistake(format!("`{token}` would spell two values")))
        }
        _ => Err(Fault::expected("a token", item)),
    };
    items.iter().map(token).collect()
}

/// Two looks as one, if that is what the operands of a `+` are.
pub(super) fn combined(operands: [&Value; 2]) -> Option<Value> {
    let [Value::Type(first), Value::Type(second)] = operands else { return None };
    let is_look = |ty: &Type| ty.alternatives.is_empty() && !ty.aspects.is_empty();
    let aspects = [&first.aspects[..], &second.aspects].concat();
    (is_look(first) && is_look(second)).then(|| Type { aspects, ..Type::default() }.into())
}
