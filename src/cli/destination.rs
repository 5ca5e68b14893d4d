//! Where results go: standard output, or a file that is replaced only once it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub struct Destination {
    writer: BufWriter<Box<dyn Write>>,
    replacement: Option<Replacement>,
}

/// A draft that takes the place of a file. It is removed if it never does.
struct Replacement {
    draft: PathBuf,
    file: File,
    target: PathBuf,
}

impl Destination {
    pub fn open(path: Option<&Path>) -> io::Result<Self> {
        let direct = |writer| Self { writer: BufWriter::new(writer), replacement: None };
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(direct(Box::new(io::stdout())));
        };
        let existing = fs::metadata(path).ok();
        if let Some(existing) = &existing {
            // This refuses a folder or a read-only file. A device or a pipe cannot be replaced.
            let file = File::options().append(true).open(path)?;
            if !existing.is_file() {
                return Ok(direct(Box::new(file)));
            }
        }
        // A symbolic link stays one.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let draft = target.with_file_name(format!(".puz-{}.part", std::process::id()));
        let replacement = Replacement { file: File::create_new(&draft)?, draft, target };
        if let Some(existing) = existing {
            replacement.file.set_permissions(existing.permissions())?;
        }
        let writer = BufWriter::new(Box::new(replacement.file.try_clone()?) as _);
        Ok(Self { writer, replacement: Some(replacement) })
    }

    /// A result is passed on at once, unless it goes to a draft, which nobody reads.
    pub fn write(&mut self, result: &[u8]) -> io::Result<()> {
        self.writer.write_all(result)?;
        if self.replacement.is_some() { Ok(()) } else { self.writer.flush() }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()?;
        if let Some(replacement) = &self.replacement {
            replacement.file.sync_all()?;
            fs::rename(&replacement.draft, &replacement.target)?;
        }
        Ok(())
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.draft);
    }
}
