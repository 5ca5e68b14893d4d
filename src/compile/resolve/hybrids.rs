//! Several genres in one program: names that clash, rules that are dropped, and what is inherited.

use super::Resolver;
use crate::compile::code::{
    ExprKind, Function, Line, LineKind, Rule, Site, Technique, TechniqueForm,
};
use crate::diagnostic::{Result, nearest};
use crate::syntax::tree::Name;

impl Resolver {
    /// Whether one file takes in another, directly or not.
    pub(super) fn uses(&self, user: usize, file: usize) -> bool {
        self.scopes[user].used.contains(&file)
    }

    /// What stands before the dot in a name of this file: `star_battle` for `star-battle.puz`.
    pub(super) fn qualifier(&self, file: usize) -> String {
        let name = &self.program.files[file].source.name;
        let stem = name.rsplit(['/', '\\']).next().unwrap_or(name);
        stem.split('.').next().unwrap_or(stem).replace('-', "_")
    }

    /// The file that is used here under this name.
    pub(super) fn used_file(&self, genre: &str) -> Option<usize> {
        let genre = genre.replace('-', "_");
        self.scopes[self.file].used.iter().copied().find(|&file| self.qualifier(file) == genre)
    }

    /// The global that `genre.name` stands for.
    pub(super) fn qualified(&mut self, genre: &Name, name: &Name) -> Option<usize> {
        let Some(file) = self.used_file(&genre.text) else {
            if !self.is_in_doubt(&genre.text) {
                self.report(self.not_used(genre));
            }
            return None;
        };
        let scopes = || self.visible_from(file);
        let found = scopes().find_map(|scope| scope.values.get(&name.text).copied());
        if found.is_none() && !scopes().any(|scope| scope.doubts.covers(&name.text)) {
            let message = format!("`{}` has no `{}`", genre.text, name.text);
            let mut error = self.error(name.span, message, "not defined there");
            let names = scopes().flat_map(|scope| scope.values.keys()).map(String::as_str);
            error.help = nearest(&name.text, names).map(|near| format!("did you mean `{near}`?"));
            self.report(error);
        }
        found
    }

    /// Input, `--set` and JSON know a given or an unknown by its name alone, so those of two genres
    /// that share a name become `genre.name`.
    pub(super) fn tell_apart(&mut self, globals: &[usize]) {
        let (mut clashing, mut errors) = (Vec::new(), Vec::new());
        for (position, &second) in globals.iter().enumerate() {
            let name = &self.program.globals[second].name;
            let namesakes = globals[..position].iter().copied();
            for first in namesakes.filter(|&first| self.program.globals[first].name == *name) {
                let sites = [first, second].map(|global| self.program.globals[global].site);
                let [a, b] = sites.map(|site| site.file as usize);
                if a == b {
                    // It is already reported as defined twice.
                    continue;
                }
                if self.uses(a, b) || self.uses(b, a) || self.qualifier(a) == self.qualifier(b) {
                    self.file = b;
                    let message =
                        format!("`{name}` is already declared in a file that is used here");
                    let error = self.twice(sites[1].span, sites[0], message);
                    errors.push(error.help("give this one another name"));
                    break;
                }
                clashing.extend([first, second]);
            }
        }
        for global in clashing {
            let declared = &self.program.globals[global];
            if !declared.name.contains('.') {
                let qualifier = self.qualifier(declared.site.file as usize);
                self.program.globals[global].name = format!("{qualifier}.{}", declared.name);
            }
        }
        errors.into_iter().for_each(|error| self.report(error));
    }

    /// Refuses a name that could be either of two that were told apart.
    pub(super) fn unambiguous(&self, name: &Name, global: usize) -> Result<usize> {
        let full_name = |global: usize| self.program.globals[global].name.as_str();
        if !full_name(global).contains('.') {
            return Ok(global);
        }
        let found = self.visible_from(self.file).filter_map(|scope| scope.values.get(&name.text));
        let mut names: Vec<&str> = found.map(|&global| full_name(global)).collect();
        names.retain(|name| name.contains('.'));
        if names.len() < 2 {
            return Ok(global);
        }
        names.reverse();
        let message = format!("more than one genre here has a `{}`", name.text);
        Err(self
            .error(name.span, message, "which?")
            .help(format!("write `{}`", names.join("` or `"))))
    }

    /// Takes away one inherited rule: the one with this label, or the line that calls this word.
    pub(super) fn drop_rule(&mut self, wanted: &Name, genre: Option<&Name>) -> Result<()> {
        // The rule may be one that did not parse.
        let may_lack_rules = self.visible().skip(1).any(|scope| scope.doubts.has_rules);
        if may_lack_rules || self.scopes[self.file].doubts.is_total {
            return Ok(());
        }
        let from =
            genre.map(|genre| self.used_file(&genre.text).ok_or_else(|| self.not_used(genre)));
        let from = from.transpose()?;
        let is_inherited = |site: Site| match from {
            Some(genre) => genre == site.file as usize || self.uses(genre, site.file as usize),
            None => self.uses(self.file, site.file as usize),
        };
        let mut names: Vec<(&str, usize, Option<usize>)> = Vec::new();
        for (position, rule) in self.program.rules.iter().map(|unit| &unit.code).enumerate() {
            if is_inherited(rule.site) {
                names.extend(self.names_of(rule).map(|(name, line)| (name, position, line)));
            }
        }
        let found: Vec<_> = names.iter().filter(|each| each.0 == wanted.text).collect();
        let file_of = |rule: usize| self.program.rules[rule].code.site.file as usize;
        let Some(&&(_, first, _)) = found.first() else {
            let known = || names.iter().map(|each| each.0);
            let help = match nearest(&wanted.text, known()) {
                Some(near) => format!("did you mean {near}?"),
                None if names.is_empty() => {
                    "only a rule of a file that is used can be dropped".into()
                }
                None => {
                    format!("these can be dropped:\n{}", known().collect::<Vec<_>>().join("\n"))
                }
            };
            return Err(self
                .error(wanted.span, "no inherited rule has this name", "not found")
                .help(help));
        };
        let file = file_of(first);
        if let Some(other) = found.iter().map(|each| file_of(each.1)).find(|&other| other != file) {
            let [a, b] = [file, other].map(|file| self.qualifier(file));
            return Err(self
                .error(wanted.span, "more than one genre here has this rule", "whose?")
                .help(format!("add `from {a}` or `from {b}`")));
        }
        let found: Vec<_> = found.into_iter().rev().map(|&(_, rule, line)| (rule, line)).collect();
        for (rule, line) in found {
            match line {
                Some(line) => {
                    if let LineKind::Condition(call) =
                        self.program.rules[rule].code.body.remove(line).kind
                        && let ExprKind::Call { function, .. } = call.kind
                    {
                        self.record_call(wanted, function, &[]);
                    }
                }
                None => drop(self.program.rules.remove(rule)),
            }
        }
        self.scopes[file].is_altered = true;
        self.program.has_dropped_rules = true;
        Ok(())
    }

    /// Forgets what a genre says of itself alone, where the program is more than that genre.
    pub(super) fn forget_what_is_outgrown(&mut self) {
        let files = 0..self.scopes.len();
        let sees = |user: usize, file: usize| user == file || self.uses(user, file);
        // A file that alters another knows best what is still implied.
        let main = self.main_file;
        let is_altered = |file: usize| {
            file != main && files.clone().any(|own| sees(file, own) && self.scopes[own].is_altered)
        };
        let with_board = || files.clone().filter(|&file| self.program.files[file].has_board);
        let has_rival = |file: usize| {
            let is_rival = |other: usize| !sees(file, other) && !sees(other, file);
            let has_own = with_board().any(|own| sees(file, own));
            with_board().any(|other| is_rival(other) && (has_own || other > file))
        };
        let is_void: Vec<bool> = files.clone().map(is_altered).collect();
        let is_partial: Vec<bool> = files.clone().map(has_rival).collect();
        let program = &mut self.program;
        program
            .rules
            .retain(|rule| !(rule.code.is_implied && is_void[rule.code.site.file as usize]));
        program.techniques.retain(|technique| {
            let Technique { site, form, .. } = &technique.code;
            !(matches!(form, TechniqueForm::Lemma(_)) && is_void[site.file as usize])
        });
        program.output.take_if(|_| self.output_file.is_some_and(|file| is_partial[file]));
    }

    /// Its label as it is written, or else the word that each of its lines calls.
    fn names_of<'r>(&'r self, rule: &'r Rule) -> impl Iterator<Item = (&'r str, Option<usize>)> {
        let source = &self.program.files[rule.site.file as usize].source;
        let label = rule.label.as_ref().map(|label| (source.slice(label.site.span), None));
        let called = |(position, line): (usize, &Line)| match &line.kind {
            LineKind::Condition(call) if let ExprKind::Call { function, .. } = call.kind => {
                let name = match function {
                    Function::Def(def) => self.program.defs[def].name.as_str(),
                    Function::Builtin(word) | Function::Recipe(word) => {
                        crate::compile::builtins::get(word).name()
                    }
                };
                Some((name, Some(position)))
            }
            _ => None,
        };
        let lines = rule.body.iter().enumerate().filter(|_| rule.label.is_none());
        label.into_iter().chain(lines.filter_map(called))
    }

    fn not_used(&self, genre: &Name) -> crate::diagnostic::Diagnostic {
        self.error(
            genre.span,
            format!("no genre or file called `{}` is used here", genre.text),
            "not used",
        )
    }
}
