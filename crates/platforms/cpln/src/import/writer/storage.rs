//! What containers mount or read: disks become volume sets, and files and stores become secrets.

use stackform_import::{
    Traced,
    model::{
        App, Container, Content, Mount, Workload,
        text::{Piece, Text},
    },
};
use stackform_model::casing::slug;
use stackform_yaml::IndexSet;

use super::{
    Needs, Writer,
    companions::{Contents, secret_link},
    limits::mount_fault,
};

/// Only one stateful workload can mount a disk. Anything else needs a shared file system.
pub(super) fn shared_disks(app: &App) -> IndexSet<usize> {
    let disks = app.disks.iter().enumerate();
    let mut shared: IndexSet<_> =
        disks.filter(|(_, disk)| disk.is_shared).map(|(at, _)| at).collect();
    for job in app.workloads.iter().filter(|workload| workload.job.is_some()) {
        for mount in job.containers.iter().flat_map(|container| &container.mounts) {
            if let Content::Disk(disk) = mount.content {
                shared.insert(disk);
            }
        }
    }
    shared
}

impl Writer<'_, '_> {
    pub(super) fn volumes(
        &mut self,
        container: &Container,
        workload: &Workload,
        needs: &mut Needs,
    ) -> Traced {
        // Where two cannot both be mounted, data goes before files, and files before scratch space.
        let mut mounts: Vec<_> = container.mounts.iter().collect();
        mounts.sort_by_key(|mount| match mount.content {
            Content::Disk(_) => 0,
            Content::File(_) | Content::Store(_) => 1,
            Content::Scratch(_) | Content::Memory => 2,
        });
        let (mut volumes, mut paths) = (Vec::new(), Vec::new());
        for mount in mounts {
            match mount_fault(&mount.path, &paths) {
                Some(fault) if is_private_scratch(mount, workload) => {
                    mount.origin.leave_out(format!("{fault} The container's own folder serves."));
                }
                Some(fault) => mount.origin.drop_with_warning(fault),
                None => {
                    volumes.extend(self.volume(mount, needs));
                    paths.push(mount.path.clone());
                }
            }
        }
        Traced::list(volumes)
    }

    fn volume(&mut self, mount: &Mount, needs: &mut Needs) -> Option<Traced> {
        let mut mounted_secret = |key: String| {
            let link = secret_link(&key, None);
            needs.secrets.push(key);
            link
        };
        let writable = if mount.is_read_only { "Control Plane mounts it writable." } else { "" };
        let (uri, reason) = match &mount.content {
            Content::File(file) => (mounted_secret(self.opaque(*file)?), ""),
            Content::Store(store) => (mounted_secret(self.dictionary(*store)?), ""),
            Content::Disk(disk) => {
                needs.has_own_disk |= !self.shared_disks.contains(disk);
                (Traced::reference(&self.volume_set(*disk)?, "volumesetLink"), writable)
            }
            Content::Scratch(name) => (format!("scratch://{}", slug(name)).into(), writable),
            Content::Memory => {
                let uri = format!("scratch://{}", needs.scratch_names.claim("scratch"));
                (uri.into(), "It is scratch space, which need not be in memory.")
            }
        };
        let volume = Traced::map([("uri", uri), ("path", mount.path.as_str().into())]);
        Some(mount.origin.changed(volume, reason))
    }

    fn volume_set(&mut self, position: usize) -> Option<String> {
        let disk = self.app.disks.get(position)?;
        let is_shared = self.shared_disks.contains(&position);
        let key = self.stored.entry(Content::Disk(position)).or_insert_with(|| {
            let kind =
                if is_shared { "one file system for all" } else { "a disk for each replica" };
            disk.origin.warn(format!("It becomes a volume set, {kind}, which starts empty."));
            self.companions.volume_set(self.values.builder, disk, is_shared)
        });
        Some(key.clone())
    }

    /// The key of the secret that holds a file.
    pub(super) fn opaque(&mut self, position: usize) -> Option<String> {
        let file = self.app.files.get(position)?;
        let key = self.stored.entry(Content::File(position)).or_insert_with(|| {
            let content = &file.content;
            let payload = if content.words.iter().all(Text::is_empty) {
                content.origin.changed("\n", "A secret cannot be empty, so it holds a line break.")
            } else {
                self.values.text(content)
            };
            let data = Traced::map([("payload", payload), ("encoding", "plain".into())]);
            let pieces = content.words.first().map(Text::pieces);
            let contents = Contents::settings_if(!matches!(pieces, Some([Piece::Secret(_)])));
            self.companions.secret(self.values.builder, &file.name, ("opaque", data), contents)
        });
        Some(key.clone())
    }

    /// The key of the secret that holds a store.
    pub(super) fn dictionary(&mut self, position: usize) -> Option<String> {
        let store = self.app.stores.get(position)?;
        let key = self.stored.entry(Content::Store(position)).or_insert_with(|| {
            let entries =
                store.entries.iter().map(|own| (own.name.as_str(), self.values.text(own)));
            let data = Traced::map(entries).or(Traced::empty_map);
            let contents = Contents::settings_if(!store.is_secret);
            self.companions.secret(self.values.builder, &store.name, ("dictionary", data), contents)
        });
        Some(key.clone())
    }

    /// A secret belongs to the organization, where workloads that are not imported may read it.
    pub(super) fn add_unread_secrets(&mut self) {
        for (position, _) in self.app.stores.iter().enumerate().filter(|(_, own)| own.is_secret) {
            self.dictionary(position);
        }
        for login in &self.app.registry_logins {
            let mut content = login.content.clone();
            content.origin.remark_important(
                "It is a Docker secret now. To pull with it, add it to the GVC's pullSecrets.",
            );
            let data = ("docker", self.values.text(&content));
            self.companions.secret(self.values.builder, &login.name, data, Contents::Secrets);
        }
    }
}

/// Whether it is an empty folder that no other container sees.
fn is_private_scratch(mount: &Mount, workload: &Workload) -> bool {
    let mounts = workload.containers.iter().flat_map(|container| &container.mounts);
    match mount.content {
        Content::Memory => true,
        Content::Scratch(_) => {
            mounts.filter(|other| other.content == mount.content).nth(1).is_none()
        }
        _ => false,
    }
}
