//! Writes that lose nothing: a file is replaced only while it holds what was read from it, and
//! several are written together or not at all.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use same_file::Handle;
use tempfile::TempPath;

use crate::{
    access,
    outcome::{Failure, Outcome},
};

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

    /// Replaces `old` with `new`. Links to the file stay, and so does who may use it.
    pub fn replace(&self, old: &[u8], new: &[u8]) -> io::Result<()> {
        let staged = stage(&self.path, new, true, &[])?;
        // A new file would leave the other hard links with the old contents.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::nlink(&self.handle.as_file().metadata()?) > 1 {
            return self.put(old, new, StagedFile { can_replace: false, ..staged });
        }
        self.put(old, new, staged)
    }

    /// Where the draft can take the file's place, readers see the old contents or the new, never a part.
    fn put(&self, old: &[u8], new: &[u8], staged: StagedFile) -> io::Result<()> {
        self.expect(old)?;
        if staged.can_replace {
            return Ok(staged.path.persist(&self.path)?);
        }
        let mut file = self.handle.as_file();
        let mut write = || {
            file.rewind()?;
            file.write_all(new)?;
            file.set_len(new.len() as u64)?;
            file.sync_all()
        };
        write().or_else(|error| {
            let copy = staged.path.keep()?;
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

/// A file's next contents, in a hidden file.
struct StagedFile {
    path: TempPath,
    /// It has the owner, permissions and attributes of the file that it is for.
    can_replace: bool,
}

/// Writes a draft as near to `destination` as a folder exists. `sources` are the files that its
/// text comes from.
fn stage(
    destination: &Path,
    bytes: &[u8],
    exists: bool,
    sources: &[&Path],
) -> io::Result<StagedFile> {
    let destination = std::path::absolute(destination)?;
    let folder = destination.ancestors().skip(1).find(|above| above.exists());
    let mut builder = tempfile::Builder::new();
    builder.prefix(".stackform-");
    // The umask then applies, as to any new file.
    #[cfg(unix)]
    if !exists {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let (mut file, path) = builder.tempfile_in(folder.unwrap_or(&destination))?.into_parts();
    let can_replace = !exists || access::copy(&destination, &file).is_ok();
    sources.iter().try_for_each(|source| access::narrow(&file, source))?;
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(StagedFile { path, can_replace })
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
    new: StagedFile,
    /// A copy to put back, made while a lack of space still does no harm.
    old: Option<StagedFile>,
}

enum Undo<'a> {
    RemoveFolder(&'a Path),
    RemoveFile(&'a Path),
    Restore(&'a Change, &'a [u8], StagedFile),
}

/// Makes all of the changes, with the folders that they need, or none. No file is left open to
/// someone who may not read all of the `sources`.
pub fn write_all(changes: &[Change], sources: &[&Path]) -> Outcome<()> {
    let staged =
        changes.iter().map(|change| change.stage(sources).map_err(|error| change.failure(&error)));
    let staged = staged.collect::<Outcome<Vec<_>>>()?;
    let mut steps = Vec::new();
    let outcome = staged.into_iter().try_for_each(|staged| {
        let change = staged.change;
        staged.commit(sources, &mut steps).map_err(|error| change.failure(&error))
    });
    outcome.map_err(|mut failure| {
        for step in steps.into_iter().rev() {
            let (path, undone) = match step {
                Undo::RemoveFolder(path) => (path, fs::remove_dir(path)),
                Undo::RemoveFile(path) => (path, fs::remove_file(path)),
                Undo::Restore(Change { path, new, .. }, old, copy) => {
                    (&**path, Lock::acquire(path).and_then(|lock| lock.put(new, old, copy)))
                }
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
    fn stage(&self, sources: &[&Path]) -> io::Result<Staged<'_>> {
        let old = self.old.as_ref().map(|old| stage(&self.path, old, true, &[])).transpose()?;
        let new = stage(&self.path, &self.new, old.is_some(), sources)?;
        Ok(Staged { change: self, new, old })
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::io("write", self.path.display(), error)
    }
}

impl<'a> Staged<'a> {
    fn commit(self, sources: &[&Path], steps: &mut Vec<Undo<'a>>) -> io::Result<()> {
        let path = &self.change.path;
        if let (Some(bytes), Some(copy)) = (&self.change.old, self.old) {
            let lock = Lock::acquire(path)?;
            if !self.new.can_replace {
                sources.iter().try_for_each(|one| access::narrow(lock.handle.as_file(), one))?;
            }
            lock.put(bytes, &self.change.new, self.new)?;
            steps.push(Undo::Restore(self.change, bytes, copy));
            return Ok(());
        }
        let above: Vec<_> = path.ancestors().skip(1).collect();
        for folder in above.into_iter().rev() {
            if !folder.as_os_str().is_empty() && !folder.exists() {
                fs::create_dir(folder)?;
                steps.push(Undo::RemoveFolder(folder));
            }
        }
        self.new.path.persist_noclobber(path)?;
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
            assert!(
                write_all(&changes, &[]).is_err_and(|failure| failure.message.contains("raced"))
            );
            let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
            assert_eq!([read("replaced"), read("raced")], ["old", "saved meanwhile"]);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
        }
    }
}
