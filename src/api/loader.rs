//! Loading rules where there are no files.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use super::{Error, Genre, Limits, Rules};
use crate::compile::{self, ReadFile};
use crate::diagnostic::{Kind, Source};
use crate::formats::decode;

/// Gives the text of the file at a path, or else `None`.
type Provider<'a> = Box<dyn Fn(&str) -> Option<String> + 'a>;

/// Loads rules with limits of their own, or with a provider for the files that they `use`.
///
/// ```
/// let files = |path: &str| (path == "parts/digit.puz").then(|| "find x: 1..9".to_owned());
/// let rules = puz::Loader::new().files(files).text("parts/main.puz", "use \"digit.puz\"\nrule { x > 6 }")?;
/// assert_eq!(rules.puzzle(&puz::Input::new())?.count()?, 3);
/// # Ok::<(), puz::Error>(())
/// ```
#[derive(Default)]
pub struct Loader<'a> {
    provider: Option<Provider<'a>>,
    pub(super) limits: Limits,
}

impl<'a> Loader<'a> {
    /// With no files, and the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// The provider is asked once for each file. A path is joined to the folder of the file that
    /// names it, with `/` between its parts, and no `.` or `..` that can be taken out.
    #[must_use]
    pub fn files(self, provider: impl Fn(&str) -> Option<String> + 'a) -> Self {
        Self { provider: Some(Box::new(provider)), ..self }
    }

    /// Every puzzle of the rules starts with these.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Rules from their text. Errors call it `name`, which is also its path.
    pub fn text(&self, name: &str, text: &str) -> Result<Rules, Error> {
        self.load(decode(name, text.as_bytes(), Kind::Rules).map_err(Error::new)?)
    }

    /// As [`Rules::genre`].
    pub fn genre(&self, name: &str) -> Result<Rules, Error> {
        match compile::genre(name) {
            Some(source) => self.load(source),
            None => self.genre(Genre::called(name)?),
        }
    }

    fn load(&self, source: Arc<Source>) -> Result<Rules, Error> {
        let (rules, used) =
            self.with_files(&source, |read| Rules::load(Arc::clone(&source), read, self.limits));
        Ok(Rules { used, ..rules? })
    }

    /// The result of some work that may read files, with those that it read.
    pub(super) fn with_files<T>(
        &self,
        source: &Arc<Source>,
        work: impl FnOnce(ReadFile) -> T,
    ) -> (T, Arc<[Arc<Source>]>) {
        let known = RefCell::new(vec![Arc::clone(source)]);
        let read = |user: &Source, written: &str| {
            let provider =
                self.provider.as_ref().ok_or("only rules that are in a file can use another")?;
            let path = joined(&user.name, written);
            if let Some(file) = known.borrow().iter().find(|file| joined("", &file.name) == path) {
                return Ok(Arc::clone(file));
            }
            let text = provider(&path).ok_or_else(|| format!("there is no file {path}"))?;
            let file = decode(path, text.as_bytes(), Kind::Rules).map_err(|it| it.to_string())?;
            known.borrow_mut().push(Arc::clone(&file));
            Ok(file)
        };
        (work(&read), known.take().split_off(1).into())
    }
}

impl fmt::Debug for Loader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Loader").field("limits", &self.limits).finish_non_exhaustive()
    }
}

/// The path that `written` names from within the file `user`.
pub(super) fn joined(user: &str, written: &str) -> String {
    let folder =
        user.rfind('/').filter(|_| !written.starts_with('/')).map_or("", |at| &user[..=at]);
    let (whole, mut parts) = (format!("{folder}{written}"), Vec::new());
    for part in whole.split('/') {
        match (part, parts.last()) {
            (".", _) | ("", Some(_)) => {}
            ("..", Some(last)) if !["..", ""].contains(last) => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
