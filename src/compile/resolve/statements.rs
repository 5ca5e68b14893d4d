//! Top-level statements, in two passes: the first declares their names and the second resolves
//! their code. Both take a used file's statements where its `use` stands.

use std::sync::Arc;

use super::Resolver;
use super::lines::Context;
use crate::compile::NameKind;
use crate::compile::code::{
    Def, DefBody, DefResult, Given, Global, GlobalKind, Indexed, Line, LineKind, Parameter, Site,
    Supply, Unit,
};
use crate::compile::load::Parsed;
use crate::diagnostic::{Diagnostic, Span};
use crate::model::Role;
use crate::syntax::tree::{self, Name, StatementKind as Statement};
use crate::value::{Member, Value};

type Pass = fn(&mut Resolver, &tree::Statement);

impl Resolver {
    pub(super) fn declare_file(&mut self, files: &[Parsed], file: usize, done: &mut [bool]) {
        self.walk(files, file, done, Self::declare)
    }

    pub(super) fn define_file(&mut self, files: &[Parsed], file: usize, done: &mut [bool]) {
        self.walk(files, file, done, Self::define)
    }

    /// A file's own title, output and the like come last, so that they replace inherited ones.
    fn walk(&mut self, files: &[Parsed], file: usize, done: &mut [bool], pass: Pass) {
        if std::mem::replace(&mut done[file], true) {
            return;
        }
        let mut uses = files[file].uses.iter();
        let mut singles: Vec<(&str, &tree::Statement)> = Vec::new();
        for statement in &files[file].tree.statements {
            self.file = file;
            if let Statement::UseBuiltIn(_) | Statement::UseFile(_) = statement.kind {
                if let Some(&used) = uses.next() {
                    self.walk(files, used, done, pass);
                }
            } else if let Some(what) = only_once(&statement.kind) {
                if let Some((_, first)) = singles.iter().find(|single| single.0 == what) {
                    let first = self.site(self.first_line(first.span));
                    let message = format!("a file can have only one {what}");
                    self.report(self.twice(self.first_line(statement.span), first, message));
                }
                singles.push((what, statement));
            } else {
                pass(self, statement);
            }
        }
        self.file = file;
        singles.into_iter().for_each(|(_, statement)| pass(self, statement))
    }

    pub(super) fn declare(&mut self, statement: &tree::Statement) {
        let unresolved = || GlobalKind::Constant(Value::Blank);
        self.enter(statement);
        match &statement.kind {
            Statement::Given { declaration, default } => {
                let kind = if default.is_some() { NameKind::Setting } else { NameKind::Given };
                for target in &declaration.targets {
                    self.declare_given(&target.name, kind);
                }
            }
            Statement::Board(board) => self.declare_board(board.span),
            Statement::Find(declaration) | Statement::Aux(declaration) => {
                let is_find = matches!(statement.kind, Statement::Find(_));
                let kind = if is_find { NameKind::Find } else { NameKind::Aux };
                for target in &declaration.targets {
                    self.record_definition(&target.name, kind, None, None);
                    let global = self.declare_value(&target.name, unresolved());
                    self.program.unknowns.push(global);
                }
            }
            Statement::Let(tree::Let { target: tree::Target { name, .. }, .. })
            | Statement::Type { name, .. } => {
                let is_let = matches!(statement.kind, Statement::Let(_));
                let kind = if is_let { NameKind::Let } else { NameKind::Type };
                self.record_definition(name, kind, None, None);
                self.declare_value(name, unresolved());
            }
            Statement::Enum { name, members } => {
                let owner = self.record_definition(name, NameKind::Enum, None, None);
                let mut values = Vec::new();
                for (position, member) in (0..).zip(members) {
                    let (member_name, enum_name) = (member.text.clone(), name.text.clone());
                    let value =
                        Value::Member(Arc::new(Member { position, name: member_name, enum_name }));
                    self.record_definition(member, NameKind::Member, owner, None);
                    self.declare_value(member, GlobalKind::Constant(value.clone()));
                    values.push(value);
                }
                self.declare_value(name, GlobalKind::Constant(Value::list(values)));
            }
            Statement::Def { name, parameters, .. } => self.declare_def(name, parameters),
            Statement::Broken(broken) => self.doubts().add(broken),
            _ => {}
        }
    }

    pub(super) fn define(&mut self, statement: &tree::Statement) {
        self.is_showing = matches!(statement.kind, Statement::Output { .. } | Statement::Draw(_));
        self.enter(statement);
        match &statement.kind {
            Statement::Puzzle(titles) => {
                self.program.titles.clone_from(titles);
                self.program.doc.clone_from(&statement.doc);
            }
            Statement::Given { declaration, default } => {
                self.define_givens(declaration, default.as_ref())
            }
            Statement::Supply { genre, name, value } => match self.given(genre.as_ref(), name) {
                Some(given) => self.supply(given, value),
                None => drop(self.unit(|resolver| resolver.expr(value))),
            },
            Statement::Board(board) => self.define_board(board),
            Statement::Drop { rule, genre } => {
                let dropped = self.drop_rule(rule, genre.as_ref());
                self.reported(dropped);
            }
            Statement::Assert { assertion, clauses } => {
                let site = self.site(statement.span);
                let unit = self.unit(|resolver| {
                    let (clauses, kind) = resolver.looped(clauses, |it| it.assertion(assertion));
                    let body = vec![Line { kind, site }];
                    vec![Line { kind: LineKind::For { clauses, body }, site }]
                });
                self.program.assertions.push(unit);
            }
            Statement::Let(tree::Let { target, ty, value }) => {
                let unit = self.unit(|resolver| resolver.indexed(&target.indices, value));
                let global = self.define_value(&target.name, GlobalKind::Let(unit));
                if let Some(ty) = ty {
                    let ty = self.unit(|resolver| resolver.expr(ty));
                    self.program.typed_lets.push((global, ty));
                }
            }
            Statement::Type { name, value } => {
                let unit = self.unit(|resolver| resolver.indexed(&[], value));
                self.define_value(name, GlobalKind::Let(unit));
            }
            Statement::Find(declaration) => self.define_unknowns(declaration, Role::Answer),
            Statement::Aux(declaration) => self.define_unknowns(declaration, Role::Helper),
            Statement::Rule(rule) => {
                let unit = self.unit(|resolver| resolver.rule(rule, statement.span));
                self.program.rules.push(unit);
            }
            Statement::Technique { grade, form } => {
                let Unit { code, locals, mentions } =
                    self.unit(|resolver| resolver.technique(grade, form, statement.span));
                let code = self.reported(code);
                self.program.techniques.extend(code.map(|code| Unit { code, locals, mentions }));
            }
            Statement::Maximize(goal) | Statement::Minimize(goal) => {
                let is_maximized = matches!(statement.kind, Statement::Maximize(_));
                self.program.objective =
                    Some((self.unit(|resolver| resolver.expr(goal)), is_maximized));
            }
            Statement::Def { name, parameters, body } => {
                let unit = self.unit(|resolver| resolver.def_body(parameters, body));
                let (first, site) =
                    (self.scopes[self.file].functions[&name.text], self.site(name.span));
                let own = self.program.defs[first..].iter_mut().find(|def| def.site == site);
                own.expect("the first pass declares it").body = Some(unit);
            }
            Statement::Output { solved, unsolved } => {
                self.output_file = Some(self.file);
                self.program.output = Some(self.unit(|resolver| {
                    let mut block = |block| resolver.block(block, Context::Output);
                    (block(solved), unsolved.as_ref().map(block))
                }));
            }
            Statement::Draw(block) => {
                let unit = self.unit(|resolver| resolver.block(block, Context::Draw));
                self.program.draws.push(unit);
            }
            Statement::Generate(block) => self.taste(block),
            Statement::Example(span) => {
                self.program.example = Some(self.program.place(self.site(*span)))
            }
            Statement::Format { body, .. } => self.record_format(body),
            Statement::Broken(broken) => drop(self.unit(|resolver| resolver.broken(broken))),
            Statement::UseBuiltIn(_) | Statement::UseFile(_) | Statement::Enum { .. } => {}
        }
    }

    /// Its position among the givens.
    pub(super) fn declare_given(&mut self, name: &Name, kind: NameKind) -> usize {
        let (given, is_setting) = (self.program.givens.len(), kind == NameKind::Setting);
        self.record_definition(name, kind, None, None);
        let global = self.declare_value(name, GlobalKind::Given(given));
        let declared = Unit { code: self.placeholder(), locals: 0, mentions: Vec::new() };
        self.program.givens.push(Given { global, declared, is_setting, supply: None });
        given
    }

    fn define_givens(&mut self, declaration: &tree::Declaration, default: Option<&tree::Expr>) {
        for target in &declaration.targets {
            let global = self.declared(&target.name);
            let GlobalKind::Given(given) = self.program.globals[global].kind else { continue };
            let errors = self.program.errors.len();
            self.program.givens[given].declared =
                self.unit(|resolver| resolver.given_type(target, &declaration.ty));
            self.doubts().has_givens |= self.program.errors.len() > errors;
            // A `name = value` above the setting still replaces its default.
            if let (Some(default), None) = (default, &self.program.givens[given].supply) {
                self.supply(given, default);
            }
        }
    }

    /// A name that is defined twice keeps its first meaning.
    pub(super) fn bring_into_scope(&mut self, name: &Name, global: usize) {
        let first = *self.scopes[self.file].values.entry(name.text.clone()).or_insert(global);
        if first != global {
            self.report(self.defined_twice(name, self.program.globals[first].site));
        }
    }

    fn declare_value(&mut self, name: &Name, kind: GlobalKind) -> usize {
        let global = self.program.globals.len();
        self.bring_into_scope(name, global);
        self.program.globals.push(Global {
            name: name.text.clone(),
            site: self.site(name.span),
            kind,
        });
        global
    }

    /// The global that is declared at this very place, though another may have its name.
    fn declared(&self, name: &Name) -> usize {
        let (first, site) = (self.scopes[self.file].values[&name.text], self.site(name.span));
        let later = self.program.globals[first..].iter().position(|global| global.site == site);
        first + later.expect("the first pass declares it")
    }

    fn define_value(&mut self, name: &Name, kind: GlobalKind) -> usize {
        let global = self.declared(name);
        self.program.globals[global].kind = kind;
        global
    }

    fn define_unknowns(&mut self, declaration: &tree::Declaration, role: Role) {
        for target in &declaration.targets {
            let unit = self.unit(|resolver| resolver.indexed(&target.indices, &declaration.ty));
            self.define_value(&target.name, GlobalKind::Unknown(role, unit));
        }
    }

    fn declare_def(&mut self, name: &Name, parameters: &[tree::Parameter]) {
        let def = self.program.defs.len();
        let first = *self.scopes[self.file].functions.entry(name.text.clone()).or_insert(def);
        if first != def {
            self.report(self.defined_twice(name, self.program.defs[first].site));
        }
        let owner = self.record_definition(name, NameKind::Def, None, None);
        for (position, tree::Parameter { name, .. }) in parameters.iter().enumerate() {
            self.record_definition(name, NameKind::Parameter, owner, Some(self.extent));
            let is_namesake =
                |other: &&tree::Parameter| other.name.text == name.text && name.text != "_";
            if let Some(first) = parameters[..position].iter().find(is_namesake) {
                self.report(self.defined_twice(name, self.site(first.name.span)));
            }
        }
        let parameters = parameters
            .iter()
            .map(|each| Parameter {
                name: each.name.text.clone(),
                site: self.site(each.name.span),
                is_optional: each.default.is_some(),
            })
            .collect();
        self.program.defs.push(Def {
            name: name.text.clone(),
            site: self.site(name.span),
            parameters,
            body: None,
        });
    }

    fn def_body(&mut self, parameters: &[tree::Parameter], body: &tree::Body) -> DefBody {
        // A default sees the parameters before it, and its own locals must not overwrite later ones.
        for parameter in parameters {
            self.bind(&Name { text: "_".into(), span: parameter.name.span }, NameKind::Parameter);
        }
        let mut defaults = Vec::new();
        for (slot, parameter) in parameters.iter().enumerate() {
            defaults.push(parameter.default.as_ref().map(|default| self.expr(default)));
            self.locals[slot].text.clone_from(&parameter.name.text);
        }
        let result = match body {
            tree::Body::Value(value) => DefResult::Value(self.expr(value)),
            tree::Body::Lines(block) => DefResult::Lines(self.block(block, Context::Rule)),
        };
        DefBody { defaults, result }
    }

    pub(super) fn supply(&mut self, given: usize, value: &tree::Expr) {
        self.program.givens[given].supply = Some(match value.kind {
            tree::ExprKind::Raw(text) => Supply::Text(self.site(text)),
            _ => Supply::Expression(self.unit(|resolver| resolver.expr(value))),
        });
    }

    fn defined_twice(&self, name: &Name, first: Site) -> Diagnostic {
        let error = self.twice(name.span, first, format!("`{}` is defined twice", name.text));
        let is_size = matches!(name.text.as_str(), "depth" | "height" | "width");
        match is_size && self.program.files[self.file].has_board {
            true => error.help("the `board` line declares the board's sizes"),
            false => error,
        }
    }

    pub(super) fn twice(&self, second: Span, first: Site, message: String) -> Diagnostic {
        self.error(second, message, "the second").label(self.program.place(first), "the first")
    }

    pub(super) fn first_line(&self, span: Span) -> Span {
        let text = self.written(span);
        Span { end: span.start + text.lines().next().unwrap_or(text).len() as u32, ..span }
    }

    fn placeholder(&self) -> Indexed {
        Indexed { indices: Vec::new(), body: self.constant(Value::Blank, Span::default()) }
    }
}

/// The name of a statement of which a file has at most one.
fn only_once(statement: &Statement) -> Option<&'static str> {
    Some(match statement {
        Statement::Puzzle(_) => "title",
        Statement::Maximize(_) | Statement::Minimize(_) => "objective",
        Statement::Output { .. } => "`output`",
        Statement::Draw(_) => "`draw`",
        Statement::Generate(_) => "`generate`",
        Statement::Example(_) => "`example`",
        _ => return None,
    })
}
