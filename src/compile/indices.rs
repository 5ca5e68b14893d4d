//! What the indices of the `find`s say of their keys.

use super::code::{Expr, ExprKind, Function, GlobalKind, Index};
use super::evaluate::{Evaluator, Phase};
use super::{Footprint, Program, builtins};
use crate::model::Role;
use crate::value::{Alternative, Aspect, Given, Type, Value};

impl Program {
    /// For each `find`, the union of those of its indices that are types. The givens must compile.
    pub fn key_types(
        &self,
        givens: &[Given],
        should_stop: &dyn Fn(Footprint) -> bool,
    ) -> Vec<Type> {
        let mut evaluator = Evaluator::new(self, Phase::Printing, should_stop);
        let _ = evaluator.set_givens(givens);
        let mut types = Vec::new();
        for &global in &self.unknowns {
            let GlobalKind::Unknown(Role::Answer, declared) = &self.globals[global].kind else {
                continue;
            };
            let mut union = Type::default();
            for index in &declared.code.indices {
                let Index::Over { keys, .. } = index else { continue };
                let ty = match evaluator.run(declared, |evaluator, _| evaluator.eval(keys)) {
                    Ok(Value::Type(ty)) => Type::clone(&ty),
                    _ if keys.calls("directions") => {
                        Type::new(Alternative::Text).with(Aspect::Compass)
                    }
                    _ => continue,
                };
                union.alternatives.extend(ty.alternatives);
                union.aspects.extend(ty.aspects);
            }
            types.push(union);
        }
        types
    }
}

impl Expr {
    /// Whether it is a call of this built-in word.
    pub(super) fn calls(&self, name: &str) -> bool {
        matches!(self.kind, ExprKind::Call { function: Function::Builtin(word), .. }
            if builtins::get(word).name() == name)
    }
}
