//! URIs, the names under which the analysis knows files, and the disk.
//!
//! A file's name is its path, with `/` between the parts. A text that is in no file is named by its URI.

use std::collections::{BTreeSet, VecDeque};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use lsp_types::{InitializeParams, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use puz::analysis::built_in_text;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
/// Well past the limit for a rules file, so that the library is the one to say so.
const MOST_BYTES: u64 = 64 << 20;
/// A search for rules files looks at no more entries than this, nearest first.
const MOST_ENTRIES: usize = 50_000;

pub struct Files {
    workspace: Vec<PathBuf>,
    /// Where copies of built-in files are kept, since an editor can only be sent to a real file.
    cache: Option<PathBuf>,
}

impl Files {
    pub fn new() -> Self {
        let variables = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().filter_map(env::var_os);
        let stated = variables.map(PathBuf::from).find(|path| path.is_absolute());
        let cache = stated.or_else(|| Some(env::home_dir()?.join(".cache")));
        let cache = cache.map(|it| it.join("puz").join(env!("CARGO_PKG_VERSION")));
        Self { workspace: Vec::new(), cache }
    }

    pub fn open_workspace(&mut self, params: &InitializeParams) {
        let folders = params.workspace_folders.iter().flatten().map(|folder| &folder.uri);
        #[expect(deprecated, reason = "some editors send only this")]
        let folders = folders.chain(&params.root_uri);
        self.workspace = folders.filter_map(path_of).map(PathBuf::from).collect();
        self.workspace.dedup();
    }

    pub fn name(&self, uri: &Uri) -> String {
        let Some(path) = path_of(uri) else { return uri.as_str().into() };
        let copied = self.cache.as_ref().and_then(|it| Path::new(&path).strip_prefix(it).ok());
        let names = copied.and_then(Path::to_str).into_iter();
        let mut names = names.flat_map(|name| [name, name.trim_end_matches(".puz")]);
        names.find(|name| built_in_text(name).is_some()).map_or_else(|| path.clone(), Into::into)
    }

    /// A built-in file is copied out first.
    pub fn uri(&self, name: &str) -> io::Result<Uri> {
        let Some(text) = built_in_text(name) else { return uri_of(Path::new(name)) };
        let cache = self.cache.as_ref().ok_or(io::ErrorKind::NotFound)?;
        let path = cache.join(name).with_extension("puz");
        if !fs::read_to_string(&path).is_ok_and(|old| old == text) {
            write_read_only(&path, text)?;
        }
        uri_of(&path)
    }

    /// The names of the rules files beside some files, and anywhere in the workspace.
    pub fn rules_files<'a>(&self, near: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
        let beside = near.filter_map(|name| Path::new(name).parent()).filter(|it| it.is_absolute());
        let mut folders: VecDeque<_> = beside.map(|folder| (folder.to_owned(), false)).collect();
        folders.extend(self.workspace.iter().map(|folder| (folder.clone(), true)));
        let (mut found, mut budget) = (BTreeSet::new(), MOST_ENTRIES);
        while let Some((folder, is_searched_below)) = folders.pop_front().filter(|_| budget > 0) {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten().take(budget) {
                budget -= 1;
                let name = entry.file_name().to_string_lossy().into_owned();
                let is_generated =
                    name.starts_with('.') || name == "target" || name == "node_modules";
                if is_rules(Path::new(&name)) {
                    found.extend(uri_of(&entry.path()).map(|uri| self.name(&uri)));
                } else if is_searched_below
                    && !is_generated
                    && entry.file_type().is_ok_and(|it| it.is_dir())
                {
                    folders.push_back((entry.path(), true));
                }
            }
        }
        found
    }
}

/// As the program itself does, this reads only what really is a `.puz` file.
pub fn read(name: &str) -> Option<String> {
    let real =
        fs::canonicalize(name).ok().filter(|it| is_rules(it) && is_rules(Path::new(name)))?;
    fs::metadata(&real).ok().filter(|it| it.is_file() && it.len() <= MOST_BYTES)?;
    Some(encoding_rs::UTF_8.decode(&fs::read(real).ok()?).0.into_owned())
}

fn is_rules(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("puz"))
}

fn write_read_only(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    let file = file.persist(path)?;
    let mut permissions = file.metadata()?.permissions();
    permissions.set_readonly(true);
    file.set_permissions(permissions)
}

fn path_of(uri: &Uri) -> Option<String> {
    let rest = uri.as_str().strip_prefix("file:")?;
    let local = ["///", "//localhost/"].into_iter().find(|start| rest.starts_with(start));
    let path =
        percent_decode_str(&rest[local.map_or(0, |it| it.len() - 1)..]).decode_utf8().ok()?;
    Some(match path.as_bytes() {
        // Editors differ in the case of a drive's letter.
        [b'/', drive, b':', ..] if cfg!(windows) => {
            format!("{}{}", drive.to_ascii_uppercase() as char, &path[2..])
        }
        _ => path.into_owned(),
    })
}

fn uri_of(path: &Path) -> io::Result<Uri> {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let start = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    let uri = format!("{start}{}", utf8_percent_encode(&path, ESCAPED));
    uri.parse().map_err(|_| io::ErrorKind::InvalidInput.into())
}
