//! Matches the arguments of a call to the parameters of its function.

use crate::compile::code::Function;
use crate::compile::{Program, builtins};
use crate::diagnostic::nearest;

/// What one parameter is passed, as positions among the arguments.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Matched {
    Nothing,
    One(usize),
    /// For a parameter such as `values...`, which takes these as a list.
    Several(Vec<usize>),
}

pub struct Mismatch {
    pub message: String,
    pub help: String,
    /// The argument at fault, if it is not the whole call.
    pub argument: Option<usize>,
}

/// `names` holds the name of each argument that has one.
pub fn match_arguments(
    program: &Program,
    function: Function,
    names: &[Option<&str>],
) -> Result<Vec<Matched>, Mismatch> {
    let Signature { name: callee, parameters, gathers } = Signature::of(program, function);
    let mismatch = |message: String, argument: Option<usize>| {
        let help = match function {
            Function::Builtin(builtin) => builtins::get(builtin).signature.to_string(),
            _ => format!(
                "{callee}({})",
                parameters.iter().map(|each| each.0).collect::<Vec<_>>().join(", ")
            ),
        };
        Mismatch { message, help: format!("it is called as {help}"), argument }
    };
    let mut matched = vec![Matched::Nothing; parameters.len()];
    for (argument, name) in names.iter().enumerate() {
        let parameter = match name {
            Some(name) => parameters.iter().position(|each| each.0 == *name).ok_or_else(|| {
                let mut mismatch =
                    mismatch(format!("`{callee}` has no argument `{name}`"), Some(argument));
                if let Some(near) = nearest(name, parameters.iter().map(|each| each.0)) {
                    mismatch.help = format!("did you mean `{near}`?");
                }
                mismatch
            })?,
            None if argument > 0 && names[argument - 1].is_some() => {
                return Err(mismatch(
                    "an argument after a named one needs a name too".into(),
                    Some(argument),
                ));
            }
            None => gathers.map_or(argument, |gathering| argument.min(gathering)),
        };
        match matched.get_mut(parameter) {
            Some(slot @ Matched::Nothing) => *slot = Matched::One(argument),
            Some(slot @ &mut Matched::One(first)) if name.is_none() => {
                *slot = Matched::Several(vec![first, argument])
            }
            Some(Matched::Several(gathered)) if name.is_none() => gathered.push(argument),
            Some(_) => {
                return Err(mismatch(
                    format!("`{}` is passed twice", parameters[parameter].0),
                    Some(argument),
                ));
            }
            None => {
                return Err(mismatch(format!("too many arguments for `{callee}`"), Some(argument)));
            }
        }
    }
    let mut pairs = parameters.iter().zip(&matched);
    match pairs.find(|&(&(_, is_optional), passed)| !is_optional && *passed == Matched::Nothing) {
        Some(((missing, _), _)) => {
            Err(mismatch(format!("`{callee}` needs its argument `{missing}`"), None))
        }
        None => Ok(matched),
    }
}

struct Signature<'a> {
    name: &'a str,
    /// Each name, and whether it is optional.
    parameters: Vec<(&'a str, bool)>,
    /// The parameter that takes all further arguments.
    gathers: Option<usize>,
}

impl<'a> Signature<'a> {
    fn of(program: &'a Program, function: Function) -> Self {
        match function {
            Function::Builtin(builtin) => {
                let builtin = builtins::get(builtin);
                let parameter = |text: &'static str| {
                    (text.split([':', '.']).next().unwrap_or(text), text.contains(':'))
                };
                Signature {
                    name: builtin.name(),
                    parameters: builtin.parameters().map(parameter).collect(),
                    gathers: builtin.parameters().position(|text| text.ends_with("...")),
                }
            }
            Function::Def(def) => {
                let def = &program.defs[def];
                let parameters =
                    def.parameters.iter().map(|each| (each.name.as_str(), each.is_optional));
                Signature { name: &def.name, parameters: parameters.collect(), gathers: None }
            }
            Function::Recipe(_) => unreachable!("a recipe is never called"),
        }
    }
}
