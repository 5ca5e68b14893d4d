//! Which top-level names some code depends on, and warnings about those that nothing uses.

use super::code::{GlobalKind, Mention};
use super::{Origin, Program};
use crate::diagnostic::{Diagnostic, Kind};

impl Program {
    /// Likely mistakes that show without an instance.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        if self.files.iter().all(|file| file.origin != Origin::User) {
            return Vec::new();
        }
        let mut roots: Vec<Mention> =
            self.rules.iter().flat_map(|rule| &rule.mentions).copied().collect();
        roots.push(Mention::Objective);
        let constrained = self.globals_behind(&roots);
        roots.extend(self.unknowns.iter().map(|&global| Mention::Global(global)));
        roots.extend(self.assertions.iter().flat_map(|unit| &unit.mentions));
        roots.extend(self.techniques.iter().flat_map(|unit| &unit.mentions));
        roots.extend(self.output.iter().flat_map(|unit| &unit.mentions));
        roots.extend(self.draws.iter().flat_map(|unit| &unit.mentions));
        roots.extend(self.typed_lets.iter().map(|typed| Mention::Global(typed.0)));
        let used = self.globals_behind(&roots);

        let mut warnings = Vec::new();
        for (position, global) in self.globals.iter().enumerate() {
            let (what, label) = match &global.kind {
                _ if self.origin(global.site) != Origin::User => continue,
                GlobalKind::Given(_) if !used.contains(&position) => {
                    ("given", "it changes nothing")
                }
                GlobalKind::Unknown(_, declared)
                    if !constrained.contains(&position) && !declared.code.body.is_call() =>
                {
                    ("unknown", "it can take any value")
                }
                _ => continue,
            };
            let message = format!("no rule uses the {what} `{}`", global.name);
            warnings.push(
                Diagnostic::new(Kind::Warning, message).label(self.place(global.site), label),
            );
        }
        warnings
    }

    /// The givens that the solutions depend on.
    pub(super) fn deciding_givens(&self) -> Vec<usize> {
        let in_rules = self.rules.iter().flat_map(|rule| &rule.mentions).copied();
        let unknowns = self.unknowns.iter().map(|&global| Mention::Global(global));
        self.givens_behind(&Vec::from_iter(in_rules.chain(unknowns).chain([Mention::Objective])))
    }

    /// The givens that the mentions depend on, nearest first.
    pub(super) fn givens_behind(&self, mentions: &[Mention]) -> Vec<usize> {
        let given = |global: usize| match self.globals[global].kind {
            GlobalKind::Given(given) => Some(given),
            _ => None,
        };
        self.globals_behind(mentions).into_iter().filter_map(given).collect()
    }

    /// The globals that the mentions depend on, nearest first.
    pub(super) fn globals_behind(&self, mentions: &[Mention]) -> Vec<usize> {
        let global =
            |mention| if let Mention::Global(global) = mention { Some(global) } else { None };
        self.behind(mentions).into_iter().filter_map(global).collect()
    }

    /// Whether each global can differ from one solution to the next.
    pub(super) fn varying_globals(&self) -> Vec<bool> {
        let mut users = vec![Vec::new(); self.number(Mention::Objective) + 1];
        for user in self.every_mention() {
            self.mentions_of(user)
                .for_each(|used| users[self.number(used)].push(self.number(user)));
        }
        let mut varies = vec![false; users.len()];
        let mut pending = [&self.unknowns[..], &[self.number(Mention::Objective)]].concat();
        while let Some(next) = pending.pop() {
            if !std::mem::replace(&mut varies[next], true) {
                pending.extend(&users[next]);
            }
        }
        varies.truncate(self.globals.len());
        varies
    }

    /// The `let`s in users' files that nothing names, whose mistakes would otherwise go unseen.
    pub(super) fn idle_lets(&self) -> Vec<usize> {
        let is_own_let = |&global: &usize| {
            let global = &self.globals[global];
            matches!(global.kind, GlobalKind::Let(_)) && self.origin(global.site) == Origin::User
        };
        let mut lets: Vec<usize> = (0..self.globals.len()).filter(is_own_let).collect();
        if !lets.is_empty() {
            let mut is_named = vec![false; self.number(Mention::Objective) + 1];
            let shown = self.output.iter().flat_map(|unit| &unit.mentions);
            let shown = shown.chain(self.techniques.iter().flat_map(|unit| &unit.mentions));
            let shown = shown.chain(self.draws.iter().flat_map(|unit| &unit.mentions)).copied();
            for mention in self.every_mention().flat_map(|user| self.mentions_of(user)).chain(shown)
            {
                is_named[self.number(mention)] = true;
            }
            lets.retain(|&global| !is_named[global]);
        }
        lets
    }

    fn behind(&self, mentions: &[Mention]) -> Vec<Mention> {
        let mut is_seen = vec![false; self.number(Mention::Objective) + 1];
        let mut is_new =
            |mention: &Mention| !std::mem::replace(&mut is_seen[self.number(*mention)], true);
        let mut found: Vec<Mention> = mentions.iter().copied().filter(&mut is_new).collect();
        let mut next = 0;
        while let Some(&mention) = found.get(next) {
            found.extend(self.mentions_of(mention).filter(&mut is_new));
            next += 1;
        }
        found
    }

    fn mentions_of(&self, mention: Mention) -> impl Iterator<Item = Mention> {
        let (own, supplied): (&[Mention], &[Mention]) = match mention {
            Mention::Def(def) => {
                (self.defs[def].body.as_ref().map_or(&[], |body| &body.mentions), &[])
            }
            Mention::Objective => {
                (self.objective.as_ref().map_or(&[], |goal| &goal.0.mentions), &[])
            }
            Mention::Global(global) => match &self.globals[global].kind {
                GlobalKind::Let(unit) | GlobalKind::Unknown(_, unit) => (&unit.mentions, &[]),
                GlobalKind::Board(sizes) => (sizes, &[]),
                GlobalKind::Constant(_) => (&[], &[]),
                GlobalKind::Given(given) => {
                    (&self.givens[*given].declared.mentions, self.givens[*given].supply_mentions())
                }
            },
        };
        own.iter().chain(supplied).copied()
    }

    fn every_mention(&self) -> impl Iterator<Item = Mention> {
        let globals = (0..self.globals.len()).map(Mention::Global);
        globals.chain((0..self.defs.len()).map(Mention::Def)).chain([Mention::Objective])
    }

    /// Numbers the globals, then the defs, then the objective.
    fn number(&self, mention: Mention) -> usize {
        match mention {
            Mention::Global(global) => global,
            Mention::Def(def) => self.globals.len() + def,
            Mention::Objective => self.globals.len() + self.defs.len(),
        }
    }
}
