//! Where results go: standard output, or a file that is replaced only once it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub enum Destination {
    /// Each result is passed on at once.
    Stream(Box<dyn Write>),
    /// The draft is begun with the first result, so that a run that is killed while it searches
    /// leaves nothing behind.
    File { target: PathBuf, draft: Option<Draft> },
}

/// A file beside the target, which takes its place or else is removed.
pub struct Draft {
    path: PathBuf,
    writer: BufWriter<File>,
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
        Draft::begin(&target)?;
        Ok(Self::File { target, draft: None })
    }

    pub fn write(&mut self, result: &[u8]) -> io::Result<()> {
        match self {
            Self::Stream(stream) => stream.write_all(result).and_then(|()| stream.flush()),
            Self::File { draft: Some(draft), .. } => draft.writer.write_all(result),
            Self::File { target, draft } => {
                draft.insert(Draft::begin(target)?).writer.write_all(result)
            }
        }
    }

    pub fn finish(self) -> io::Result<()> {
        let Self::File { target, draft } = self else { return Ok(()) };
        let mut draft = draft.map_or_else(|| Draft::begin(&target), Ok)?;
        draft.writer.flush()?;
        draft.writer.get_ref().sync_all()?;
        fs::rename(&draft.path, target)
    }
}

impl Draft {
    fn begin(target: &Path) -> io::Result<Self> {
        // Jobs on several machines may share a folder and a process id, but not a target.
        let path = target.with_added_extension(format!("{}.part", std::process::id()));
        let draft = Self { writer: BufWriter::new(File::create_new(&path)?), path };
        if let Ok(existing) = fs::metadata(target) {
            draft.writer.get_ref().set_permissions(existing.permissions())?;
        }
        Ok(draft)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
