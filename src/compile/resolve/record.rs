//! Records the definitions and uses of names, where that is asked for.

use rustc_hash::FxHashMap;

use super::Resolver;
use crate::compile::code::{Function, Mention, Site};
use crate::compile::names::{Definition, NameKind, Names, Use};
use crate::compile::{Origin, builtins};
use crate::diagnostic::Span;
use crate::syntax::tree::{self, ExprKind, LineKind, Name};

#[derive(Default)]
pub(super) struct Record {
    pub names: Names,
    /// Each definition by its name, with its site if it has one. The board's sizes share a site.
    positions: FxHashMap<(Option<Site>, String), usize>,
    /// The statement that is being resolved, and its `##` lines.
    pub statement: (Span, String),
}

impl Resolver {
    /// Gives its position among the definitions. Only a local name has an `extent`.
    pub(super) fn record_definition(
        &mut self,
        name: &Name,
        kind: NameKind,
        owner: Option<usize>,
        extent: Option<Span>,
    ) -> Option<usize> {
        let site = self.site(name.span);
        let record = self.record.as_ref().filter(|_| name.text != "_")?;
        let is_top_level = extent.is_none();
        let scope = match extent {
            Some(_) => extent.filter(|_| self.file == self.main_file),
            None if self.program.origin(site) == Origin::Library => None,
            None => Some(self.program.files[self.main_file].source.whole().span),
        };
        let definition = Definition {
            name: name.text.clone(),
            kind,
            place: Some(self.program.place(site)),
            statement: Some(self.program.place(self.site(record.statement.0))),
            doc: if is_top_level { record.statement.1.clone() } else { String::new() },
            owner,
            scope,
        };
        Some(self.record.as_mut()?.add(Some(site), definition))
    }

    /// A use of the name that is defined at a site.
    pub(super) fn record_use(&mut self, name: &Name, defined: Site) {
        let definition = self.record.as_ref().and_then(|it| it.find(Some(defined), &name.text));
        self.record_use_of(name, definition);
    }

    pub(super) fn record_mention(&mut self, name: &Name, mention: Mention) {
        match mention {
            Mention::Global(global) => self.record_use(name, self.program.globals[global].site),
            Mention::Def(def) => self.record_use(name, self.program.defs[def].site),
            Mention::Objective => self.record_constant(name),
        }
    }

    pub(super) fn record_constant(&mut self, name: &Name) {
        let Some(record) = &mut self.record else { return };
        let definition = record.add(None, native(&name.text, NameKind::Constant, None));
        self.record_use_of(name, Some(definition));
    }

    /// A function's name, and the names of its arguments.
    pub(super) fn record_call(&mut self, name: &Name, of: Function, arguments: &[tree::Argument]) {
        let Some(record) = &mut self.record else { return };
        let owner = match of {
            Function::Def(def) => record.find(Some(self.program.defs[def].site), &name.text),
            Function::Builtin(word) | Function::Recipe(word) => Some(record.builtin(word)),
        };
        self.record_use_of(name, owner);
        for name in arguments.iter().filter_map(|argument| argument.name.as_ref()) {
            let mut definitions = self.record.iter().flat_map(|it| &it.names.definitions);
            let parameter = definitions.position(|it| it.owner == owner && it.name == name.text);
            self.record_use_of(name, parameter.filter(|_| owner.is_some()));
        }
    }

    /// A `format` statement has words of its own, and shares only the givens with the rules.
    pub(super) fn record_format(&mut self, body: &tree::Block) {
        for line in self.record.is_some().then_some(&body.lines).into_iter().flatten() {
            match &line.kind {
                LineKind::Expr(value) => self.record_givens(value),
                LineKind::Let(tree::Let { target, value, .. }) => {
                    self.record_given(&target.name);
                    self.record_givens(value);
                }
                _ => {}
            }
        }
    }

    fn record_givens(&mut self, expr: &tree::Expr) {
        self.scoped(|resolver| match &expr.kind {
            ExprKind::Name(text) => {
                resolver.record_given(&Name { text: text.clone(), span: expr.span })
            }
            ExprKind::List(items) => items.iter().for_each(|item| resolver.record_givens(item)),
            ExprKind::Call { arguments, .. } => {
                arguments.iter().for_each(|each| resolver.record_givens(&each.value))
            }
            ExprKind::Binary { left, right, .. } => {
                [left, right].into_iter().for_each(|operand| resolver.record_givens(operand))
            }
            ExprKind::Index { target, .. } | ExprKind::Field { target, .. } => {
                resolver.record_givens(target)
            }
            _ => {}
        })
    }

    fn record_given(&mut self, name: &Name) {
        let is_given = |&global: &usize| self.program.globals[global].is_given();
        if let Some(global) = self.global(&name.text).filter(is_given) {
            self.record_mention(name, Mention::Global(global));
        }
    }

    fn record_use_of(&mut self, name: &Name, definition: Option<usize>) {
        if let (Some(definition), Some(record)) = (definition, &mut self.record) {
            let place = self.program.files[self.file].source.at(name.span);
            record.names.uses.push(Use { place, definition });
        }
    }
}

impl Record {
    /// The type of `find a, b: T` is resolved once for each name, and its uses are one.
    pub fn finish(mut self) -> Names {
        let key = |each: &Use| (each.place.source.name.clone(), each.place.span.start);
        self.names.uses.sort_by_cached_key(key);
        self.names.uses.dedup_by_key(|each| key(each));
        self.names
    }

    fn find(&self, site: Option<Site>, name: &str) -> Option<usize> {
        self.positions.get(&(site, name.to_owned())).copied()
    }

    fn add(&mut self, site: Option<Site>, definition: Definition) -> usize {
        *self.positions.entry((site, definition.name.clone())).or_insert_with(|| {
            self.names.definitions.push(definition);
            self.names.definitions.len() - 1
        })
    }

    fn builtin(&mut self, word: usize) -> usize {
        let (builtin, definitions) = (builtins::get(word), &mut self.names.definitions);
        *self.positions.entry((None, format!("{}()", builtin.name()))).or_insert_with(|| {
            let owner = definitions.len();
            definitions.push(native(builtin.name(), NameKind::Builtin, None));
            for parameter in builtin.parameters() {
                let name = parameter.split([':', '.']).next().unwrap_or(parameter);
                definitions.push(native(name, NameKind::Parameter, Some(owner)));
            }
            owner
        })
    }
}

fn native(name: &str, kind: NameKind, owner: Option<usize>) -> Definition {
    let (name, doc) = (name.to_owned(), String::new());
    Definition { name, kind, place: None, statement: None, doc, owner, scope: None }
}
