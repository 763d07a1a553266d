//! Writes that lose nothing: a file is replaced only while it holds what was read from it, and
//! several are written together or not at all.

use std::{
    fs::{self, File, Metadata},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use same_file::Handle;
use tempfile::TempPath;

use crate::outcome::{Failure, Outcome};

/// A file that no other run of Stackform writes until this is dropped.
pub struct Lock {
    /// With its links followed.
    path: PathBuf,
    handle: Handle,
}

impl Lock {
    /// Waits for its turn. A file that may not be written is refused.
    pub fn acquire(path: &Path) -> io::Result<Self> {
        loop {
            let path = path.canonicalize()?;
            let metadata = path.metadata()?;
            if !metadata.is_file() {
                return Err(io::Error::other("it is not a regular file"));
            }
            // Opening it would not stop root.
            if metadata.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            let file = File::options().read(true).write(true).open(&path)?;
            fs4::FileExt::lock(&file)?;
            let handle = Handle::from_file(file)?;
            // The run before this one may have put a new file in its place.
            if handle == Handle::from_path(&path)? {
                return Ok(Self { path, handle });
            }
        }
    }

    /// Replaces `old` with `new`. Links to the file and its permissions stay.
    pub fn replace(&self, old: &[u8], new: &[u8]) -> io::Result<()> {
        let metadata = self.handle.as_file().metadata()?;
        let staged = stage(&self.path, new, Some(&metadata))?;
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::nlink(&metadata) > 1 {
            return self.overwrite(old, new, staged);
        }
        self.swap(old, staged)
    }

    /// Readers see the old contents or the new, never a part.
    fn swap(&self, old: &[u8], staged: TempPath) -> io::Result<()> {
        self.expect(old)?;
        Ok(staged.persist(&self.path)?)
    }

    /// A new file would leave the other hard links with the old contents.
    #[cfg(unix)]
    fn overwrite(&self, old: &[u8], new: &[u8], staged: TempPath) -> io::Result<()> {
        self.expect(old)?;
        let mut file = self.handle.as_file();
        let mut write = || {
            file.rewind()?;
            file.write_all(new)?;
            file.set_len(new.len() as u64)?;
            file.sync_all()
        };
        write().or_else(|error| {
            let copy = staged.keep()?;
            Err(io::Error::other(format!("{error}. Its whole new text is in {}", copy.display())))
        })
    }

    /// An editor takes no lock, so this is the last step before a write.
    fn expect(&self, old: &[u8]) -> io::Result<()> {
        let mut present = Vec::new();
        File::open(&self.path)?.take(old.len() as u64 + 1).read_to_end(&mut present)?;
        if present != old {
            let cause =
                "it changed after it was read, so it is left as it is. Run the command again.";
            return Err(io::Error::other(cause));
        }
        Ok(())
    }
}

/// Writes a hidden file as near to `destination` as a folder exists, with the owner and permissions
/// of the file that it will replace.
fn stage(destination: &Path, bytes: &[u8], like: Option<&Metadata>) -> io::Result<TempPath> {
    let destination = std::path::absolute(destination)?;
    let folder = destination.ancestors().skip(1).find(|above| above.exists());
    let mut builder = tempfile::Builder::new();
    builder.prefix(".stackform-");
    // The umask then applies, as to any new file.
    #[cfg(unix)]
    if like.is_none() {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let (mut file, path) = builder.tempfile_in(folder.unwrap_or(&destination))?.into_parts();
    file.write_all(bytes)?;
    if let Some(old) = like {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; anyone else becomes its owner, as with any editor.
            _ = fchown(&file, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(&file, None, Some(old.gid())));
        }
        file.set_permissions(old.permissions())?;
    }
    file.sync_all()?;
    Ok(path)
}

/// A file to write.
pub struct Change {
    pub path: PathBuf,
    /// What it holds now. None if it does not exist.
    pub old: Option<Vec<u8>>,
    pub new: Vec<u8>,
}

struct Staged<'a> {
    change: &'a Change,
    new: TempPath,
    /// A copy to put back, made while a lack of space still does no harm.
    old: Option<TempPath>,
}

enum Undo<'a> {
    RemoveFolder(&'a Path),
    RemoveFile(&'a Path),
    Restore(&'a Path, TempPath),
}

/// Makes all of the changes, with the folders that they need, or none.
pub fn write_all(changes: &[Change]) -> Outcome<()> {
    let staged =
        changes.iter().map(|change| change.stage().map_err(|error| change.failure(&error)));
    let staged = staged.collect::<Outcome<Vec<_>>>()?;
    let mut steps = Vec::new();
    let outcome = staged.into_iter().try_for_each(|staged| {
        let change = staged.change;
        staged.commit(&mut steps).map_err(|error| change.failure(&error))
    });
    outcome.map_err(|mut failure| {
        for step in steps.into_iter().rev() {
            let (path, undone) = match step {
                Undo::RemoveFolder(path) => (path, fs::remove_dir(path)),
                Undo::RemoveFile(path) => (path, fs::remove_file(path)),
                Undo::Restore(path, old) => (path, old.persist(path).map_err(io::Error::from)),
            };
            if let Err(error) = undone {
                failure.message +=
                    &format!("\nCannot undo the change to {}: {error}", path.display());
            }
        }
        failure
    })
}

impl Change {
    fn stage(&self) -> io::Result<Staged<'_>> {
        let metadata = self.old.as_ref().map(|_| self.path.metadata()).transpose()?;
        let staged = |bytes: &Vec<u8>| stage(&self.path, bytes, metadata.as_ref());
        let old = self.old.as_ref().map(staged).transpose()?;
        Ok(Staged { change: self, new: staged(&self.new)?, old })
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::io("write", self.path.display(), error)
    }
}

impl<'a> Staged<'a> {
    fn commit(self, steps: &mut Vec<Undo<'a>>) -> io::Result<()> {
        let path = &self.change.path;
        if let (Some(bytes), Some(copy)) = (&self.change.old, self.old) {
            Lock::acquire(path)?.swap(bytes, self.new)?;
            steps.push(Undo::Restore(path, copy));
            return Ok(());
        }
        let above: Vec<_> = path.ancestors().skip(1).collect();
        for folder in above.into_iter().rev() {
            if !folder.as_os_str().is_empty() && !folder.exists() {
                fs::create_dir(folder)?;
                steps.push(Undo::RemoveFolder(folder));
            }
        }
        self.new.persist_noclobber(path)?;
        steps.push(Undo::RemoveFile(path));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_that_fails_late_undoes_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let change = |name: &str, old: Option<&str>| Change {
            path: folder.path().join(name),
            old: old.map(Vec::from),
            new: b"new".into(),
        };
        fs::write(folder.path().join("replaced"), "old").unwrap();
        fs::write(folder.path().join("raced"), "saved meanwhile").unwrap();
        for last in [change("raced", Some("old")), change("raced", None)] {
            let changes = [change("a/b/created", None), change("replaced", Some("old")), last];
            assert!(write_all(&changes).is_err_and(|failure| failure.message.contains("raced")));
            let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
            assert_eq!([read("replaced"), read("raced")], ["old", "saved meanwhile"]);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
        }
    }
}
