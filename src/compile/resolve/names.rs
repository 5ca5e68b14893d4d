//! Looking names up: locals, then the file's own, then those of the files it uses, then the library.

use rustc_hash::FxHashMap;

use super::{Doubts, Resolver};
use crate::compile::code::{ExprKind, Function, GlobalKind, Mention};
use crate::compile::{File, Origin, builtins, embedded};
use crate::diagnostic::{Diagnostic, Source, nearest};
use crate::syntax::tree::Name;

/// Words of other languages, and ours for the same thing.
const SYNONYMS: &[(&str, &str)] = &[
    ("alldifferent", "all_different"),
    ("alldiff", "all_different"),
    ("distinct", "all_different"),
    ("unique", "all_different"),
    ("length", "len"),
    ("size", "len"),
    ("cols", "columns"),
    ("forall", "all"),
    ("exists", "any"),
    ("integer", "int"),
    ("boolean", "bool"),
    ("string", "text"),
    ("null", "blank"),
    ("none", "blank"),
];

/// The top-level names of one file.
#[derive(Default)]
pub(super) struct Scope {
    pub values: FxHashMap<String, usize>,
    pub functions: FxHashMap<String, usize>,
    /// The files that it uses, directly or not, in the order in which they are searched.
    pub used: Vec<usize>,
    /// Whether another file has dropped one of its rules, or replaced its board.
    pub is_altered: bool,
    pub doubts: Doubts,
}

impl Scope {
    /// A later `use` hides an earlier one, and a file hides those that it uses.
    pub fn using(uses: &[usize], scopes: &[Scope]) -> Scope {
        let mut used = Vec::new();
        for &file in uses {
            used.extend(scopes[file].used.iter().rev());
            used.push(file);
        }
        let mut seen = vec![false; scopes.len()];
        used.retain(|&file| !std::mem::replace(&mut seen[file], true));
        used.reverse();
        Scope { used, ..Scope::default() }
    }
}

impl Resolver {
    pub(super) fn value(&mut self, name: &Name) -> ExprKind {
        if let Some(slot) = self.local(&name.text) {
            self.locals[slot].is_used = true;
            self.record_use(name, self.site(self.locals[slot].span));
            return ExprKind::Local(slot);
        }
        let own = self.visible().find_map(|scope| {
            let value = scope.values.get(&name.text).map(|&global| Mention::Global(global));
            value.or_else(|| scope.functions.get(&name.text).map(|&def| Mention::Def(def)))
        });
        let found = match own {
            Some(Mention::Global(global)) if let Err(error) = self.unambiguous(name, global) => {
                self.report(error);
                return ExprKind::Broken;
            }
            Some(found) => Some(found),
            None if name.text == "board"
                && let Some(board) = &self.program.board =>
            {
                Some(Mention::Global(board.global))
            }
            None if name.text == "objective" => Some(Mention::Objective),
            None if name.text == "case" => {
                self.record_constant(name);
                return ExprKind::Case;
            }
            None if let Some(value) = builtins::constant(&name.text) => {
                self.record_constant(name);
                return ExprKind::Constant(value);
            }
            None => self.in_library(&name.text, false),
        };
        let Some(found) = found else {
            let function = self.function(&name.text).filter(|_| !self.is_in_doubt(&name.text));
            let Some(function) = function else { return self.unknown(name, false) };
            self.record_call(name, function, &[]);
            return ExprKind::Constant(function.to_value());
        };
        self.mentions.push(found);
        self.record_mention(name, found);
        match found {
            Mention::Global(global) => ExprKind::Global(global),
            Mention::Def(def) => ExprKind::Constant(Function::Def(def).to_value()),
            Mention::Objective => ExprKind::Objective,
        }
    }

    pub(super) fn local(&self, name: &str) -> Option<usize> {
        self.locals.iter().rposition(|local| local.text == name && name != "_")
    }

    pub(super) fn function(&mut self, name: &str) -> Option<Function> {
        let own = self.visible().find_map(|scope| scope.functions.get(name).copied());
        let found = match own {
            Some(def) => Some(Mention::Def(def)),
            None if self.visible().any(|scope| scope.doubts.functions.contains(name)) => None,
            None if let Some(builtin) = builtins::find(name) => {
                return Some(Function::Builtin(builtin));
            }
            None => self.in_library(name, true),
        };
        self.mentions.extend(found);
        if let Some(Mention::Def(def)) = found { Some(Function::Def(def)) } else { None }
    }

    pub(super) fn global(&self, name: &str) -> Option<usize> {
        self.visible().find_map(|scope| scope.values.get(name).copied())
    }

    /// The given that a `name = value` supplies.
    pub(super) fn given(&mut self, genre: Option<&Name>, name: &Name) -> Option<usize> {
        let global = match (genre, self.global(&name.text)) {
            (Some(genre), _) => Some(self.qualified(genre, name)?),
            (None, Some(global)) => Some(self.reported(self.unambiguous(name, global))?),
            (None, None) if self.is_in_doubt(&name.text) => return None,
            (None, None) => None,
        };
        if let Some(global) = global {
            self.record_mention(name, Mention::Global(global));
        }
        let kind = global.map(|global| &self.program.globals[global].kind);
        if let Some(&GlobalKind::Given(given)) = kind {
            return Some(given);
        }
        let globals = self.program.globals.iter();
        let givens = globals.filter(|global| matches!(global.kind, GlobalKind::Given(_)));
        let help = match (kind, nearest(&name.text, givens.map(|global| global.name.as_str()))) {
            (Some(_), _) => {
                format!("to demand a value, write a rule: rule {{ {} == … }}", name.text)
            }
            (None, Some(near)) => format!("did you mean `{near}`?"),
            (None, None) => format!("to name a value, write `let {} = …`", name.text),
        };
        let message = format!("`{}` is not a given", name.text);
        self.report(self.error(name.span, message, "only a given can be supplied").help(help));
        // It is most likely a `let` without its word, or a given that is misspelt.
        self.doubts().names.insert(name.text.clone());
        None
    }

    pub(super) fn unknown_name(&self, name: &Name, is_call: bool) -> Diagnostic {
        let text = &name.text;
        if text == "_" {
            return self.error(
                name.span,
                "`_` has no value",
                "it stands for something left unnamed",
            );
        }
        if is_call && self.global(text).is_some() {
            return self
                .error(name.span, format!("`{text}` is not a function"), "called here")
                .help(format!("to index it, use square brackets: {text}[…]"));
        }
        let library = embedded::library_items();
        let mut candidates: Vec<&str> = builtins::all().map(|builtin| builtin.name()).collect();
        candidates.extend(
            library.iter().filter(|item| item.is_function || !is_call).map(|item| item.name),
        );
        let mut own: Vec<&str> =
            self.visible().flat_map(|scope| scope.functions.keys()).map(String::as_str).collect();
        if !is_call {
            candidates.extend(builtins::CONSTANTS.iter().map(|constant| constant.name));
            own.extend(self.visible().flat_map(|scope| scope.values.keys()).map(String::as_str));
            own.extend(self.locals.iter().map(|local| local.text.as_str()));
        }
        let synonym =
            SYNONYMS.iter().find(|pair| pair.0.eq_ignore_ascii_case(text)).map(|pair| pair.1);
        // A value is most likely the file's own, and a function the library's.
        let near_own = nearest(text, own.iter().copied()).filter(|_| !is_call);
        let near =
            near_own.or(synonym).or_else(|| nearest(text, own.into_iter().chain(candidates)));
        let what = if is_call { "function" } else { "name" };
        let error = self.error(name.span, format!("unknown {what} `{text}`"), "not defined");
        match near {
            _ if text == "board" => error.help("declare it with a line such as `board square`"),
            Some(near) => error.help(format!("did you mean `{near}`?")),
            None if is_call => {
                error.help("`puz doc` lists the library, and `def` defines a function")
            }
            None => error.help("declare it with `given`, `find` or `let`; text goes in quotes"),
        }
    }

    pub(super) fn visible(&self) -> impl Iterator<Item = &Scope> {
        self.visible_from(self.file)
    }

    pub(super) fn visible_from(&self, file: usize) -> impl Iterator<Item = &Scope> {
        let own = &self.scopes[file];
        std::iter::once(own).chain(own.used.iter().map(|&file| &self.scopes[file]))
    }

    /// Declares a statement of the library when it is first named, and queues it to be resolved.
    fn in_library(&mut self, name: &str, is_function: bool) -> Option<Mention> {
        let items = embedded::library_items();
        let item = items.iter().find(|it| it.name == name && it.is_function == is_function)?;
        let file = self.library_file(item.file);
        let find = |scope: &Scope| match is_function {
            true => scope.functions.get(name).map(|&def| Mention::Def(def)),
            false => scope.values.get(name).map(|&global| Mention::Global(global)),
        };
        if find(&self.scopes[file]).is_none() {
            let user_file = std::mem::replace(&mut self.file, file);
            let parsed = item.parse(&self.program.files[file].source);
            let user_statement = self.record.as_mut().map(|it| std::mem::take(&mut it.statement));
            let (extent, locals) = (self.extent, std::mem::take(&mut self.doubtful_locals));
            for statement in self.reported(parsed).map_or(Vec::new(), |file| file.statements) {
                self.declare(&statement);
                self.pending.push_back((file, statement));
            }
            if let (Some(record), Some(statement)) = (&mut self.record, user_statement) {
                record.statement = statement;
            }
            (self.extent, self.doubtful_locals) = (extent, locals);
            self.file = user_file;
        }
        find(&self.scopes[file])
    }

    /// The position among the program's files of a file of the library.
    fn library_file(&mut self, number: usize) -> usize {
        let (stem, text) = embedded::library_file(number);
        let name = format!("lib/{stem}.puz");
        let is_it = |file: &File| file.origin == Origin::Library && file.source.name == name;
        self.program.files.iter().position(is_it).unwrap_or_else(|| {
            self.program.files.push(File {
                source: Source::new(name, text),
                origin: Origin::Library,
                has_board: false,
            });
            self.scopes.push(Scope::default());
            self.scopes.len() - 1
        })
    }
}
