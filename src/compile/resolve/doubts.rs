//! The names that an error leaves in doubt. Their uses are no further errors.

use rustc_hash::FxHashSet;

use super::Resolver;
use super::board::{LATTICES, SIZES};
use crate::compile::code::{ExprKind, Mention, Site};
use crate::diagnostic::{MAX_ERRORS, nearest};
use crate::syntax::tree::{Broken, Name};

const LONGEST_NAME: usize = 40;

#[derive(Debug, Default)]
pub struct Doubts {
    /// Those that a broken statement may declare.
    pub(super) names: FxHashSet<String>,
    /// The broken `def`s, which hide the library's.
    pub(super) functions: FxHashSet<String>,
    /// Whether any name may be declared, as by a `use` that failed.
    pub(super) is_total: bool,
    /// Whether a rule may be missing.
    pub(super) has_rules: bool,
    /// Whether a given may be missing, or not be what was meant.
    pub has_givens: bool,
}

impl Doubts {
    pub fn covers(&self, name: &str) -> bool {
        self.is_total || self.names.contains(name)
    }

    pub(super) fn add_board(&mut self) {
        self.names.extend(SIZES.into_iter().chain(["board"]).map(String::from));
        self.has_givens = true;
    }

    pub(super) fn add(&mut self, Broken { keyword, words, is_rest_of_file, .. }: &Broken) {
        self.is_total |= is_rest_of_file;
        self.names.extend(words.iter().map(|word| word.text.clone()));
        // Without its `[` or `(`, a declared name runs on into what follows.
        if let (Some("given" | "find" | "aux" | "let" | "def"), Some(Name { text, .. })) =
            (keyword, words.get(1))
        {
            let ends = text.char_indices().skip(1).take(LONGEST_NAME);
            self.names.extend(ends.map(|(end, _)| text[..end].to_owned()));
        }
        self.has_rules = true;
        self.has_givens |= matches!(keyword, None | Some("given" | "find" | "use"));
        let names_lattice = |word: &Name| LATTICES.iter().any(|each| each.0 == word.text);
        match keyword {
            Some("def") => self.functions.extend(words.get(1).map(|word| word.text.clone())),
            Some("use") => self.is_total = true,
            Some("board") => self.add_board(),
            _ if words.len() <= 2 && words.iter().any(names_lattice) => self.add_board(),
            _ => {}
        }
    }
}

impl Resolver {
    pub(super) fn doubts(&mut self) -> &mut Doubts {
        &mut self.scopes[self.file].doubts
    }

    pub(super) fn is_in_doubt(&self, name: &str) -> bool {
        self.visible().any(|scope| scope.doubts.covers(name))
            || self.doubtful_locals.iter().any(|local| local == name)
    }

    /// Reports a name that stands for nothing, once in each statement.
    pub(super) fn unknown(&mut self, name: &Name, is_call: bool) -> ExprKind {
        if !self.is_in_doubt(&name.text) && self.program.errors.len() < MAX_ERRORS {
            self.report(self.unknown_name(name, is_call));
            self.unknowns.push((self.file, name.clone()));
            match name.text.as_str() {
                "board" => self.doubts().add_board(),
                _ => self.doubtful_locals.push(name.text.clone()),
            }
        }
        ExprKind::Broken
    }

    /// A name that is misspelt where it is declared is one mistake, however often it is used.
    fn forget_repeats(&mut self) {
        let (mut seen, mut repeats) = (FxHashSet::default(), Vec::new());
        for (file, name) in std::mem::take(&mut self.unknowns) {
            let scope = &self.scopes[file];
            let values = scope.values.iter().map(|(name, &at)| (name, Mention::Global(at)));
            let own =
                values.chain(scope.functions.iter().map(|(name, &at)| (name, Mention::Def(at))));
            let unused = own.filter(|each| !self.all_mentions.contains(&each.1));
            let is_misspelt = nearest(&name.text, unused.map(|each| each.0.as_str())).is_some();
            if is_misspelt && !seen.insert((file, name.text.clone())) {
                repeats.push(self.program.place(Site { file: file as u32, span: name.span }));
            }
            if is_misspelt {
                self.program.doubts.names.insert(name.text);
            }
        }
        self.program.errors.retain(|error| {
            !error.labels.first().is_some_and(|label| repeats.contains(&label.place))
        });
    }

    pub(super) fn gather_doubts(&mut self) {
        self.forget_repeats();
        let all = &mut self.program.doubts;
        for doubts in self.scopes.iter_mut().map(|scope| std::mem::take(&mut scope.doubts)) {
            all.names.extend(doubts.names);
            all.is_total |= doubts.is_total;
            all.has_givens |= doubts.has_givens;
        }
    }
}
