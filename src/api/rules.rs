//! Loading rules.

use std::cell::RefCell;
use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::input::{read_source, unreadable};
use super::{Batch, Error, Input, Limits, Loader, Notice, Puzzle};
use crate::compile::{self, Program, ReadFile};
use crate::diagnostic::{Kind, Source};
use crate::formats::schema::Readable;
use crate::formats::{Reader, importer_of};

/// The rules of a kind of puzzle, loaded once for any number of instances. A clone is cheap, and
/// can go to another thread.
///
/// ```
/// let guess = puz::Rules::genre("guess")?;
/// assert_eq!(guess.read("4 \n -+0++++--+")?.count()?, 120);
/// # Ok::<(), puz::Error>(())
/// ```
#[derive(Clone)]
pub struct Rules {
    pub(super) program: Arc<Readable>,
    /// The name of the built-in genre, if a link chose it and the user did not.
    pub(super) linked_genre: Option<&'static str>,
    pub(super) limits: Limits,
    pub(super) source: Arc<Source>,
    /// The texts that they `use`, but for those that are built in.
    pub(super) used: Arc<[Arc<Source>]>,
    pub(super) paths: Arc<[PathBuf]>,
}

impl Rules {
    /// Rules from their text. They may `use` a built-in genre, but can read no file: see [`Loader`].
    pub fn from_text(text: &str) -> Result<Rules, Error> {
        Loader::new().text("rules", text)
    }

    /// Rules from a file. They can read the `.puz` files that they name with `use`, and no others.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Rules, Error> {
        let files = Files::default();
        let source = files.read(path.as_ref())?;
        let read_file = |user: &Source, path: &str| files.read_used(user, path);
        let rules = Rules::load(source, &read_file, Limits::default())?;
        let (paths, mut sources): (Vec<_>, Vec<_>) =
            files.0.into_inner().into_iter().map(|file| (file.path, file.source)).unzip();
        Ok(Rules { paths: paths.into(), used: sources.split_off(1).into(), ..rules })
    }

    /// A built-in genre, by one of the names in [`Rules::genres`] or any other that it goes by.
    pub fn genre(name: &str) -> Result<Rules, Error> {
        Loader::new().genre(name)
    }

    /// The built-in genre that reads a puzz.link URL or a game ID, or `None` if the text is neither.
    /// [`Rules::read`] then reads the URL itself. If that has `v:`, which marks rules that it does
    /// not state, every question about the puzzle is an error.
    pub fn for_link(text: &str) -> Result<Option<Rules>, Error> {
        let Some(importer) = importer_of(text) else { return Ok(None) };
        let name = (importer.genre)(&Source::new("link", text).whole()).map_err(Error::new)?;
        Ok(Some(Rules { linked_genre: Some(name), ..Rules::genre(name)? }))
    }

    /// The names of the built-in genres, in alphabetical order.
    pub fn genres() -> impl Iterator<Item = &'static str> {
        compile::genres().map(|(name, _)| name)
    }

    /// The title in the `puzzle` statement.
    pub fn title(&self) -> Option<&str> {
        self.program.titles().first().map(String::as_str)
    }

    /// The names that follow the title there.
    pub fn other_names(&self) -> &[String] {
        self.program.titles().get(1..).unwrap_or_default()
    }

    /// The `##` lines above the `puzzle` statement.
    pub fn description(&self) -> &str {
        self.program.doc()
    }

    /// The text of the rules, without that of the files that they `use`.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// Likely mistakes, such as a given that no rule uses.
    pub fn warnings(&self) -> Vec<Notice> {
        self.program.warnings().into_iter().map(Notice).collect()
    }

    /// The files that the rules were read from.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.paths.iter().map(PathBuf::as_path)
    }

    /// The text of the rules, and of each file that they `use`.
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        let used = self.used.iter().map(|source| &*source.text);
        std::iter::once(self.text()).chain(used)
    }

    /// The puzzle whose givens are in this text. It is short for [`Rules::puzzle`].
    pub fn read(&self, text: &str) -> Result<Puzzle, Error> {
        self.puzzle(&Input::from_reader("input", text.as_bytes())?)
    }

    /// The puzzle with these givens.
    pub fn puzzle(&self, input: &Input) -> Result<Puzzle, Error> {
        let reader = Reader::new(&*self.program, &input.overrides).map_err(Error::new)?;
        let instance = match &input.text {
            Some(text) => reader.read(text),
            None => reader.read_own(),
        };
        Ok(Puzzle::new(self.clone(), instance.map_err(Error::new)?))
    }

    /// As [`Rules::puzzle`], but a link may have clues that the rules do not allow. The puzzle is
    /// fit only for [`Puzzle::to_json`] and [`Puzzle::to_link`].
    pub fn copy(&self, input: &Input) -> Result<Puzzle, Error> {
        let Some(text) = &input.text else { return self.puzzle(input) };
        let reader = Reader::new(&*self.program, &input.overrides).map_err(Error::new)?;
        Ok(Puzzle::new(self.clone(), reader.copy(text).map_err(Error::new)?))
    }

    /// Puzzles that follow one another in a text, which is read as they are asked for. Whatever
    /// is set in `shared` holds for each. Errors call the text `name`.
    ///
    /// ```
    /// let rules = puz::Rules::from_text("given n: 1..\nfind x: 1..n")?;
    /// let batch = rules.batch("sizes", "3\n-1\n5\n".as_bytes(), &puz::Input::new())?;
    /// let counts: Vec<_> = batch.map(|puzzle| puzzle?.count()).map(Result::ok).collect();
    /// assert_eq!(counts, [Some(3), None, Some(5)]);
    /// # Ok::<(), puz::Error>(())
    /// ```
    pub fn batch<R: Read>(
        &self,
        name: &str,
        text: R,
        shared: &Input,
    ) -> Result<Batch<'_, R>, Error> {
        let reader = Reader::new(&*self.program, &shared.overrides).map_err(Error::new)?;
        Ok(Batch {
            rules: self,
            reader,
            instances: crate::formats::Batch::new(name, text),
            taken: 0,
        })
    }

    pub(super) fn load(
        source: Arc<Source>,
        read: ReadFile,
        limits: Limits,
    ) -> Result<Rules, Error> {
        Self::of(Program::load_leniently(Arc::clone(&source), read), source, limits)
    }

    pub(super) fn of(
        mut program: Program,
        source: Arc<Source>,
        limits: Limits,
    ) -> Result<Rules, Error> {
        program.call_depth = Some(limits.call_depth);
        let program = Arc::new(Readable::new(program).map_err(Error::new)?);
        let (used, paths) = Default::default();
        Ok(Rules { program, linked_genre: None, limits, source, used, paths })
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Rules").field("title", &self.title()).finish_non_exhaustive()
    }
}

/// The rules files read so far. Each is read once, however its path is spelt.
#[derive(Default)]
struct Files(RefCell<Vec<RulesFile>>);

struct RulesFile {
    path: PathBuf,
    source: Arc<Source>,
}

impl Files {
    fn read(&self, path: &Path) -> Result<Arc<Source>, Error> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        let source = read_source(name, file, Kind::Rules)?;
        self.0.borrow_mut().push(RulesFile { path: path.into(), source: Arc::clone(&source) });
        Ok(source)
    }

    fn read_used(&self, user: &Source, written: &str) -> Result<Arc<Source>, String> {
        let files = self.0.borrow();
        let user = files.iter().find(|file| file.source.name == user.name);
        let path = user.and_then(|file| file.path.parent()).unwrap_or(Path::new("")).join(written);
        let name = path.display().to_string();
        let is_rules =
            |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("puz"));
        if !is_rules(&path) {
            return Err(format!("{name} is not a .puz file"));
        }
        let real =
            fs::canonicalize(&path).map_err(|error| unreadable(&name, &error).to_string())?;
        // A link may lead to any file, whose lines an error would then show.
        if !is_rules(&real) || !real.is_file() {
            return Err(format!("{name} does not lead to a .puz file"));
        }
        let is_same =
            |file: &&RulesFile| fs::canonicalize(&file.path).is_ok_and(|other| other == real);
        if let Some(file) = files.iter().find(is_same) {
            return Ok(Arc::clone(&file.source));
        }
        drop(files);
        self.read(&path).map_err(|error| error.to_string())
    }
}
