//! What services mount: `volumes`, `tmpfs`, `secrets` and `configs`.

use stackform_model::casing::slug;
use stackform_yaml::{IndexMap, IndexSet};

use super::{
    field::Field,
    files::{Files, is_default_name, is_override_name, join, split},
    load::Loader,
    merge::last_of_each,
    modes,
    secrets::Secrets,
    text::{Piece, Text, UNKNOWN},
};
use crate::{
    Node, is_whole_credential,
    model::{Content, Disk, File, Mount, Origin, Phrase, Sourced, config_name},
};

/// Folders that belong to the machine, whatever is kept in them.
const SYSTEM_FOLDERS: [&str; 9] =
    ["var/run", "var/log", "var/lib/docker", "run", "proc", "sys", "dev", "lib", "tmp"];
/// Words by which a folder is taken to hold a program's state, and not its code or settings.
const DATA_WORDS: [&str; 12] = [
    "db",
    "database",
    "storage",
    "store",
    "uploads",
    "upload",
    "media",
    "library",
    "backups",
    "downloads",
    "bitnami",
    "volumes",
];

/// Ours. A folder with more is code or data, and not settings.
const MOST_FILES: usize = 100;

#[derive(Default)]
pub struct Storage {
    /// Each with the services that mount it.
    pub disks: Vec<(Disk, Vec<usize>)>,
    /// Each with the first service that mounts it.
    pub files: Vec<(File, usize)>,
    /// Positions in either list, by kind and name.
    known: IndexMap<(&'static str, String), usize>,
}

/// One service's mounts on their way into the storage.
pub(crate) struct Mounting<'a, 'f> {
    pub storage: &'a mut Storage,
    pub secrets: &'a mut Secrets,
    pub loader: &'a Loader<'f>,
    pub project: &'a Field,
    pub service: &'a Field,
    pub position: usize,
    pub key: &'a str,
}

struct Volume<'f> {
    field: &'f Field,
    /// `volume`, `bind`, `tmpfs` or another of Compose's types.
    kind: String,
    source: String,
    target: String,
    is_read_only: bool,
}

impl<'a> Mounting<'a, '_> {
    pub fn read(&mut self) -> Vec<Mount> {
        let mut volumes = Vec::new();
        for item in self.service.items_of("volumes_from") {
            volumes.extend(self.borrowed(item));
        }
        volumes.extend(self.service.items_of("volumes").iter().filter_map(volume));
        volumes.extend(self.service.items_of("tmpfs").iter().filter_map(tmpfs));
        let volumes = last_of_each(volumes, |one| join("", &one.target), |one| one.field);
        let targets: IndexSet<_> =
            volumes.iter().map(|one| format!("/{}", join("", &one.target))).collect();
        let mut mounts = Vec::new();
        for volume in &volumes {
            // What is mounted by itself hides the same file of a folder.
            let own = format!("/{}", join("", &volume.target));
            let is_visible = |mount: &Mount| mount.path == own || !targets.contains(&mount.path);
            mounts.extend(self.mounts(volume).into_iter().filter(is_visible));
        }
        for (section, folder) in [("secrets", "/run/secrets"), ("configs", "")] {
            let grants = self.service.items_of(section).iter().map(|item| grant(item, folder));
            for (item, name, path) in
                last_of_each(grants.collect(), |one| one.2.clone(), |one| one.0)
            {
                let Some(file) = self.declared_file(section, &name) else {
                    item.drop_with_warning(format!(
                        "No entry of the top-level {section} is named {name}."
                    ));
                    continue;
                };
                mounts.retain(|other| other.path != path);
                let origin = Origin::new(&item.at).with_remark(format!("It is the file {path}."));
                mounts.push(Mount {
                    origin,
                    content: Content::File(file),
                    path,
                    is_read_only: true,
                    mode: modes::stated(item),
                });
            }
        }
        mounts
    }

    fn mounts(&mut self, volume: &Volume) -> Vec<Mount> {
        let Volume { field, kind, source, target, .. } = volume;
        let content = match kind.as_str() {
            _ if !target.starts_with('/') => {
                field.drop_with_warning(
                    "Compose needs a whole path in the container here, as in data:/var/data.",
                );
                None
            }
            "tmpfs" => Some(Content::Memory),
            "volume" if source.is_empty() => {
                field.leave_out(
                    "A volume with no name starts with the image's files and goes with its \
                     container, as the container's own folders do.",
                );
                None
            }
            "volume" => self.named_volume(source, &field.at),
            "bind" => return self.bind(volume),
            _ => {
                field.drop_with_warning(format!("A mount of the type {kind} has no counterpart."));
                None
            }
        };
        content.map(|content| volume.mount(content, Origin::new(&field.at))).into_iter().collect()
    }

    fn named_volume(&mut self, name: &str, used_at: &Node) -> Option<Content> {
        let declared = declaration(self.project, "volumes", name);
        let is_new = !self.storage.known.contains_key(&("volume", name.to_owned()));
        if let Some(declared) = declared.filter(|_| is_new) {
            declared.also.iter().for_each(|at| at.mark_used("It declares the same volume again."));
            for (key, field) in declared.entries() {
                match &**key {
                    "driver" if field.fixed().as_deref() == Some("local") => {}
                    "driver" | "driver_opts" => {
                        field.drop_with_warning("The platform's own storage is used.")
                    }
                    _ => field.leave_out("It concerns the volume that Docker keeps."),
                }
            }
        }
        let origin = declared.map_or_else(|| Origin::implied(used_at), |own| Origin::new(&own.at));
        self.disk(("volume", name.to_owned()), name, origin)
    }

    fn disk(&mut self, key: (&'static str, String), name: &str, origin: Origin) -> Option<Content> {
        let Storage { disks, known, .. } = &mut *self.storage;
        let position = *known.entry(key).or_insert_with(|| {
            let size = Sourced::implied(None, &origin.at);
            let origin = origin
                .with_remark("Docker's data is not moved, nor are the image's files copied in.");
            disks
                .push((Disk { name: name.to_owned(), origin, size, is_shared: false }, Vec::new()));
            disks.len() - 1
        });
        let (_, users) = disks.get_mut(position)?;
        users.push(self.position);
        Some(Content::Disk(position))
    }

    /// The host's files do not travel. Those that were supplied do, and a data folder gets a disk.
    fn bind(&mut self, volume: &Volume) -> Vec<Mount> {
        let (field, from, files) = (volume.field, volume.source.as_str(), &self.loader.files);
        let path = join("", from);
        let is_system = from.starts_with('/')
            && (path.is_empty() || SYSTEM_FOLDERS.iter().any(|one| is_within(&path, one)));
        let may_be_supplied = !is_system && !path.is_empty();
        if let Some(file) = files.find_in_project(from).filter(|_| may_be_supplied) {
            let remark = format!("The design holds {}, and mounts it read-only.", files.name(file));
            let content = Content::File(self.supplied_file(file));
            return vec![volume.mount(content, Origin::new(&field.at).with_remark(remark))];
        }
        let mut mounts = Vec::new();
        let is_file = [from, &volume.target].into_iter().all(looks_like_file);
        if !is_system && !is_file && !volume.is_read_only && self.holds_data(&path, &volume.target)
        {
            let name = format!("{}-{}", self.key, slug(split(&join("", &volume.target)).1));
            let disk = self.disk(("folder", path.clone()), &name, Origin::implied(&field.at));
            let remark = "The host's folder seems to hold data, so a disk takes its place.";
            let origin = Origin::new(&field.at).with_remark(remark).important();
            mounts.extend(disk.map(|disk| volume.mount(disk, origin)));
        }
        if may_be_supplied {
            mounts.extend(self.files_in(volume));
        }
        if mounts.is_empty() {
            field.drop_with_warning(why_not_mounted(&path, is_system, is_file));
        }
        mounts
    }

    /// A mount for each supplied file of a host's folder.
    fn files_in(&mut self, folder: &Volume) -> Vec<Mount> {
        let mut inside = self.loader.files.in_project_folder(&folder.source);
        inside.retain(|(_, name)| {
            !name.ends_with(".env") && !is_default_name(name) && !is_override_name(name)
        });
        if inside.len() > MOST_FILES {
            return Vec::new();
        }
        let mut mounts = Vec::new();
        for (file, name) in inside {
            let origin = Origin::new(&folder.field.at).important().with_remark(
                "Of the host's folder, just the files that were supplied are mounted, each by itself \
                 and read-only. The image's own files there are no longer hidden.",
            );
            let content = Content::File(self.supplied_file(file));
            let path = format!("/{}", join(&folder.target, name));
            mounts.push(Mount { origin, content, path, is_read_only: true, mode: None });
        }
        mounts
    }

    fn holds_data(&self, source: &str, target: &str) -> bool {
        let words = slug(&format!("{source} {target}"));
        let is_data = |word: &str| word.ends_with("data") || DATA_WORDS.contains(&word);
        let target = join("", target);
        let is_state = is_within(&target, "var/lib") || target == "config";
        // A service that is built here mounts its source code over the image's.
        let is_code = self.service.get("build").is_some() && !is_data(split(&target).1);
        !target.contains("initdb") && (is_state || !is_code && words.split('-').any(is_data))
    }

    fn file(
        &mut self,
        key: (&'static str, String),
        name: &str,
        content: impl FnOnce(&mut Secrets, &Files) -> Phrase,
    ) -> usize {
        let Storage { files, known, .. } = &mut *self.storage;
        *known.entry(key).or_insert_with(|| {
            let content = content(self.secrets, &self.loader.files);
            files.push((File { name: name.to_owned(), content }, self.position));
            files.len() - 1
        })
    }

    fn supplied_file(&mut self, file: usize) -> usize {
        let path = join("", self.loader.files.name(file));
        let name = split(&path).1;
        self.file(("file", path.clone()), &format!("{}-{name}", self.key), |secrets, files| {
            let text = files.read(file);
            let is_secret = name.ends_with(".env") || is_whole_credential(name, text);
            let text = if is_secret { secrets.declare(name, text).into() } else { text.into() };
            Phrase::new(Origin::new(&files.whole(file)), "", vec![text])
        })
    }

    /// An entry of the top-level `secrets` or `configs`.
    fn declared_file(&mut self, section: &'static str, name: &str) -> Option<usize> {
        let declared = declaration(self.project, section, name)?;
        let path = declared.fixed_at("file");
        let supplied = path.as_ref().and_then(|path| self.loader.files.find_in_project(path));
        if let Some(file) = supplied.filter(|_| section == "configs") {
            declared.mark_used(format!("The design holds {}.", self.loader.files.name(file)));
            declared.leave_out_all_but(&["file"]);
            return Some(self.supplied_file(file));
        }
        let variable = declared.fixed_at("environment").map(|variable| {
            self.loader.lookup(&variable).unwrap_or_else(|| Text::variable(&variable, None))
        });
        let inline = declared.get("content").and_then(Field::text).cloned();
        Some(self.file((section, name.to_owned()), name, |secrets, files| {
            declared.also.iter().for_each(|at| at.mark_used("It declares the same name again."));
            declared.leave_out_all_but(&["file", "environment", "content", "external"]);
            let mut held = "";
            if let Some(file) = supplied {
                held = files.read(file);
                files.whole(file).leave_out("It is a secret, so its content is not copied.");
            }
            let is_missing = section == "configs" && variable.is_none() && inline.is_none();
            let text = match (section, variable.or(inline)) {
                ("secrets", Some(text)) if text.as_variable().is_some() => {
                    secrets.mark(&text);
                    text
                }
                ("secrets", _) => Text::from(secrets.declare(name, held)),
                (_, Some(text)) => text,
                (_, None) => Text::variable(&config_name(name), None),
            };
            let mut content = Phrase::new(Origin::new(&declared.at), "", vec![text]);
            if is_missing {
                content.origin.remark_important(
                    "Its content was not supplied. Import again with the file, or set the config.",
                );
            }
            content
        }))
    }

    /// The volumes of the service that a `volumes_from` names.
    fn borrowed(&self, item: &Field) -> Vec<Volume<'a>> {
        let written = item.fixed().unwrap_or_default();
        let name = written.trim_start_matches("service:").split(':').next().unwrap_or_default();
        let Some(lender) = declaration(self.project, "services", name) else {
            item.drop_with_warning("It names a container that is not a service of these files.");
            return Vec::new();
        };
        item.at.warn(format!(
            "It mounts the named volumes of {name}. Those with no name are not shared."
        ));
        item.mark_used(format!("The mounts of {name} are repeated here."));
        let volumes = lender.items_of("volumes").iter().filter_map(volume);
        let is_read_only = written.ends_with(":ro");
        volumes
            .map(|one| Volume { is_read_only: is_read_only || one.is_read_only, ..one })
            .collect()
    }
}

pub(crate) fn declaration<'f>(project: &'f Field, section: &str, name: &str) -> Option<&'f Field> {
    let mut entries = project.get(section)?.entries().iter();
    entries.find(|(own, _)| &**own == name).map(|(_, field)| field)
}

impl Volume<'_> {
    fn mount(&self, content: Content, origin: Origin) -> Mount {
        let path = format!("/{}", join("", &self.target));
        Mount { origin, content, path, is_read_only: self.is_read_only, mode: None }
    }
}

fn why_not_mounted(path: &str, is_system: bool, is_file: bool) -> &'static str {
    let is_clock = path.starts_with("etc/localtime") || path.starts_with("etc/timezone");
    if is_system || is_clock || path.ends_with(".sock") {
        "It belongs to the Docker host, which the containers no longer see."
    } else if is_file {
        "The host's file was not supplied. Import again with it, or build it into the image."
    } else {
        "The host's folder cannot be mounted. Import again with its files, build them into the \
         image, or add a volume if the service keeps data there."
    }
}

fn is_within(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn looks_like_file(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    name.ends_with("file") || extension.contains(char::is_alphabetic) && extension != "d"
}

/// A service's `secrets` or `configs` item, with the name and the path that it gives.
fn grant<'f>(item: &'f Field, folder: &str) -> (&'f Field, String, String) {
    item.leave_out_all_but(&["source", "target", "mode"]);
    let name = item.get("source").unwrap_or(item).fixed().unwrap_or_default();
    let target = item.fixed_at("target").unwrap_or_else(|| name.clone());
    (item, name, format!("/{}", join(folder, &target)))
}

fn tmpfs(field: &Field) -> Option<Volume<'_>> {
    let written = field.fixed()?;
    let (target, options) = written.split_once(':').unwrap_or((&written, ""));
    if !options.is_empty() {
        field.at.assume("The mount's options have no counterpart, so the platform's own hold.");
    }
    let (kind, target) = ("tmpfs".to_owned(), target.to_owned());
    Some(Volume { field, kind, source: String::new(), target, is_read_only: false })
}

/// As compose-go's `format.ParseVolume` reads the short form.
fn volume(field: &Field) -> Option<Volume<'_>> {
    let Some(text) = field.text() else {
        field.leave_out_all_but(&["type", "source", "target", "read_only"]);
        if let Some(folder) = field.get("volume.subpath") {
            folder.drop_with_warning("The whole volume is mounted, and not this folder of it.");
        }
        let part = |key| field.fixed_at(key).unwrap_or_default();
        let source = field.get("source").and_then(Field::text).map(|text| path_in(field, text));
        let (kind, target, is_read_only) = (part("type"), part("target"), field.is_on("read_only"));
        return Some(Volume {
            field,
            kind,
            source: source.unwrap_or_default(),
            target,
            is_read_only,
        });
    };
    let written = path_in(field, text);
    // `d:/data` is the volume d: a drive's folder would be followed by a target.
    let has_drive = written.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && match written.get(1..3) {
            Some(":/") => written.matches(":/").count() > 1,
            start => start == Some(":\\"),
        };
    let (drive, rest) = written.split_at(if has_drive { 2 } else { 0 });
    let (source, target, options) = match rest.split(':').collect::<Vec<_>>()[..] {
        [target] => (String::new(), target, ""),
        [source, target] => (format!("{drive}{source}"), target, ""),
        [source, target, options] => (format!("{drive}{source}"), target, options),
        _ => {
            field.drop_with_warning("Compose needs SOURCE:TARGET or SOURCE:TARGET:OPTIONS here.");
            return None;
        }
    };
    let is_path = has_drive || source.starts_with(['.', '/', '~', '\\', '$']);
    let kind = if is_path { "bind" } else { "volume" }.to_owned();
    let is_read_only = options.split(',').any(|option| option == "ro");
    let target = if target.contains('$') { "" } else { target }.to_owned();
    Some(Volume { field, kind, source, target, is_read_only })
}

/// A variable with no value stays as `$NAME`: it is some folder of the host, and not blank.
fn path_in(field: &Field, text: &Text) -> String {
    if !text.sketch().contains(UNKNOWN) {
        return field.settle(text);
    }
    let piece = |piece: &Piece| match piece {
        Piece::Variable(variable) if variable.value.is_none() => format!("${}", variable.name),
        other => field.settle(&other.clone().into()),
    };
    text.pieces().iter().map(piece).collect()
}
