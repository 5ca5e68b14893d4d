//! Where results go: standard output, or a file that is replaced only once it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::status::{Failure, Outcome};

pub enum Destination {
    /// Each result is passed on at once.
    Stream(Box<dyn Write + Send>),
    /// The draft lies beside the target, and takes its place or else is removed. It is begun with
    /// the first result, so that a run that is killed while it searches leaves nothing behind.
    File { target: PathBuf, draft: Option<BufWriter<NamedTempFile>> },
}

impl Destination {
    /// Fails now, rather than after a long search, if the file cannot be written.
    pub fn open(path: Option<&Path>) -> io::Result<Self> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Self::Stream(Box::new(io::stdout())));
        };
        if let Ok(existing) = fs::metadata(path) {
            // This refuses a folder or a read-only file. A device or a pipe cannot be replaced.
            let file = File::options().append(true).open(path)?;
            if !existing.is_file() {
                return Ok(Self::Stream(Box::new(file)));
            }
        }
        // A symbolic link stays one.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        begin_draft(&target)?;
        Ok(Self::File { target, draft: None })
    }

    pub fn write(&mut self, result: &[u8]) -> io::Result<()> {
        match self {
            Self::Stream(stream) => stream.write_all(result).and_then(|()| stream.flush()),
            Self::File { draft: Some(draft), .. } => draft.write_all(result),
            Self::File { target, draft } => draft.insert(begin_draft(target)?).write_all(result),
        }
    }

    /// Puts what was written in the file's place.
    pub fn keep(&mut self) -> io::Result<()> {
        let Self::File { target, draft } = self else { return Ok(()) };
        let draft = draft.take().map_or_else(|| begin_draft(target), Ok)?.into_inner()?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(target).map(drop)?)
    }

    /// Leaves the file as it was.
    pub fn discard(&mut self) {
        if let Self::File { draft, .. } = self {
            *draft = None;
        }
    }
}

/// Refuses an output that is one of these files, under whatever name. `-` is standard input.
pub fn refuse_overwriting<'a>(output: &Path, read: impl Iterator<Item = &'a Path>) -> Outcome<()> {
    // Only a regular file is ever replaced, and opening a pipe would wait for its other end.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(target) = handle(output).filter(|_| output != Path::new("-")) else { return Ok(()) };
    for path in read {
        let is_stdin = path == Path::new("-");
        let source = if is_stdin { Handle::stdin().ok() } else { handle(path) };
        if source.is_some_and(|source| source == target) {
            let alias = match path == output {
                _ if is_stdin => " as standard input".into(),
                true => String::new(),
                false => format!(" as {}", path.display()),
            };
            let message = format!("cannot overwrite {}, which is read{alias}", output.display());
            return Err(Failure::usage(message, "write the result to another file"));
        }
    }
    Ok(())
}

fn begin_draft(target: &Path) -> io::Result<BufWriter<NamedTempFile>> {
    let folder = target.parent().unwrap_or(Path::new(""));
    // A plain file, whose permissions are the user's usual ones.
    let draft =
        tempfile::Builder::new().prefix(".puz-").make_in(folder, |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(target) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok(BufWriter::new(draft))
}
