//! Reads a rules file and those that it uses.

use std::sync::Arc;

use super::{Names, Origin, Program, embedded, format, resolve};
use crate::diagnostic::{Diagnostic, Kind, MAX_ERRORS, Place, Result, Source, nearest};
use crate::syntax::tree;

const MAX_FILES: usize = 200;

/// Reads the file that one file names in a `use`, or says why not. One file has one name.
pub type ReadFile<'a> = &'a dyn Fn(&Source, &str) -> std::result::Result<Arc<Source>, String>;

pub(super) struct Parsed {
    pub source: Arc<Source>,
    pub origin: Origin,
    pub tree: tree::File,
    /// The file of each `use`, in order. Each comes before this one.
    pub uses: Vec<usize>,
}

struct Loader<'a> {
    read_file: ReadFile<'a>,
    loaded: Vec<Parsed>,
    /// The files whose `use`s are being followed, outermost first.
    open: Vec<(Origin, String)>,
    errors: Vec<Diagnostic>,
}

impl Program {
    /// The first error carries the others.
    #[cfg(test)]
    pub fn load(source: Arc<Source>, read_file: ReadFile<'_>) -> Result<Program> {
        let program = Self::load_leniently(source, read_file);
        Diagnostic::fail_with(program.errors.clone()).map(|()| program)
    }

    /// As much as can be made of some rules. It must not be run if it has [`Program::errors`].
    pub fn load_leniently(source: Arc<Source>, read_file: ReadFile<'_>) -> Program {
        Self::build(source, read_file, false).0
    }

    /// As [`Program::load_leniently`], with a record of its names.
    pub fn study(source: Arc<Source>, read_file: ReadFile<'_>) -> (Program, Names) {
        Self::build(source, read_file, true)
    }

    fn build(source: Arc<Source>, read_file: ReadFile<'_>, records: bool) -> (Program, Names) {
        let is_genre = embedded::genres().any(|genre| genre == (&source.name, &source.text));
        let mut loader = Loader { read_file, loaded: vec![], open: vec![], errors: vec![] };
        loader.load(source, if is_genre { Origin::Genre } else { Origin::User });
        let (mut program, mut names) = resolve::resolve(&loader.loaded, loader.errors, records);
        if program.declarations.len() == program.givens.len() {
            match format::declared(&loader.loaded, &program) {
                Ok(formats) => program.formats = formats,
                Err(error) => program.errors.push(error),
            }
        }
        program.errors.truncate(MAX_ERRORS);
        names.files = loader.loaded.into_iter().map(|file| (file.source, file.tree)).collect();
        (program, names)
    }
}

impl Loader<'_> {
    fn load(&mut self, source: Arc<Source>, origin: Origin) -> usize {
        let (mut tree, errors) = embedded::parse(&source);
        self.errors.extend(errors);
        self.open.push((origin, source.name.clone()));
        let mut uses = Vec::new();
        for statement in &mut tree.statements {
            let (name, used, origin) = match &statement.kind {
                tree::StatementKind::UseBuiltIn(name) => {
                    let used = embedded::genre(&name.text);
                    (name, used.ok_or_else(|| no_such_genre(name, &source)), Origin::Genre)
                }
                tree::StatementKind::UseFile(name) => {
                    let used = (self.read_file)(&source, &name.text).map_err(|reason| {
                        Diagnostic::new(Kind::Rules, format!("cannot use \"{}\"", name.text))
                            .label(source.at(name.span), reason)
                    });
                    (name, used, Origin::User)
                }
                _ => continue,
            };
            match used.and_then(|used| self.follow(used, origin, source.at(name.span))) {
                Ok(used) => uses.push(used),
                Err(error) => {
                    self.errors.push(error);
                    let (keyword, words) = (Some("use"), vec![name.clone()]);
                    let broken = tree::Broken { keyword, words, ..tree::Broken::default() };
                    statement.kind = tree::StatementKind::Broken(broken);
                }
            }
        }
        self.open.pop();
        self.loaded.push(Parsed { source, origin, tree, uses });
        self.loaded.len() - 1
    }

    /// A file that is used twice is taken in once.
    fn follow(&mut self, used: Arc<Source>, origin: Origin, at: Place) -> Result<usize> {
        let is_it = |other: Origin, name: &str| other == origin && name == used.name;
        if let Some(first) = self.open.iter().position(|(origin, name)| is_it(*origin, name)) {
            let circle: Vec<_> = self.open[first..].iter().map(|(_, name)| name.as_str()).collect();
            return Err(Diagnostic::new(Kind::Rules, "these files use each other in a circle")
                .label(at, format!("{} uses {}", circle.join(" uses "), used.name))
                .help("move what they share into a file of its own"));
        }
        if let Some(file) =
            self.loaded.iter().position(|file| is_it(file.origin, &file.source.name))
        {
            return Ok(file);
        }
        if self.loaded.len() + self.open.len() >= MAX_FILES {
            let message = format!("the rules pass the limit of {MAX_FILES} files");
            return Err(Diagnostic::new(Kind::Limit, message).label(at, "one too many"));
        }
        Ok(self.load(used, origin))
    }
}

fn no_such_genre(name: &tree::Name, source: &Arc<Source>) -> Diagnostic {
    let help = match nearest(&name.text, embedded::genres().map(|(name, _)| name)) {
        Some(near) => format!("did you mean `{near}`?"),
        None => {
            format!("`puz list` shows the genres; a file goes in quotes: use \"{}.puz\"", name.text)
        }
    };
    Diagnostic::new(Kind::Rules, format!("there is no built-in genre `{}`", name.text))
        .label(source.at(name.span), "not built in")
        .help(help)
}
