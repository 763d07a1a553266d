//! Who may use a file: its owner, its permissions, and its extended attributes, which hold its ACL.

#[cfg(unix)]
use std::{
    collections::BTreeMap,
    ffi::OsString,
    fs::Permissions,
    os::unix::fs::{MetadataExt, PermissionsExt, fchown},
};
use std::{fs::File, io, path::Path};

/// Gives a new file all of that from the one that it will replace. Fails where that is not
/// allowed: only root may give a file away.
pub fn copy(old: &Path, new: &File) -> io::Result<()> {
    let old = File::open(old)?;
    let metadata = old.metadata()?;
    #[cfg(unix)]
    {
        use xattr::FileExt;
        fchown(new, Some(metadata.uid()), Some(metadata.gid()))?;
        // The folder may have handed the new file an ACL of its own.
        let (wanted, present) = (attributes(&old)?, attributes(new)?);
        for name in present.keys().filter(|name| !wanted.contains_key(*name)) {
            new.remove_xattr(name)?;
        }
        for (name, value) in wanted.iter().filter(|(name, one)| present.get(*name) != Some(one)) {
            new.set_xattr(name, value)?;
        }
    }
    new.set_permissions(metadata.permissions())
}

/// Closes a file that holds what `source` holds to those who may not read `source`.
#[cfg(unix)]
pub fn narrow(file: &File, source: &Path) -> io::Result<()> {
    let source = File::open(source)?;
    let (own, model) = (file.metadata()?, source.metadata()?);
    if model.mode() & 0o004 != 0 {
        return Ok(());
    }
    // Under an ACL, the group's bits stand for more than the group.
    let is_same_group = own.gid() == model.gid() && !has_acl(&source)? && !has_acl(file)?;
    let group = if is_same_group && model.mode() & 0o040 != 0 { 0o070 } else { 0 };
    match own.mode() & 0o077 & !group {
        0 => Ok(()),
        excess => file.set_permissions(Permissions::from_mode(own.mode() & !excess)),
    }
}

#[cfg(not(unix))]
pub fn narrow(_: &File, _: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(unix)]
fn has_acl(file: &File) -> io::Result<bool> {
    Ok(attributes(file)?.keys().any(|name| name == "system.posix_acl_access"))
}

#[cfg(unix)]
fn attributes(file: &File) -> io::Result<BTreeMap<OsString, Vec<u8>>> {
    use xattr::FileExt;
    let with_value = |name| {
        let value = file.get_xattr(&name)?;
        Ok((name, value.unwrap_or_default()))
    };
    match file.list_xattr() {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(BTreeMap::new()),
        names => names?.map(with_value).collect(),
    }
}
