//! Volumes: claims become volume sets, and ConfigMaps and Secrets become secrets that are mounted.

use stackform_import::{Node, Traced};
use stackform_kubernetes::quantity;
use stackform_model::casing::slug;

use super::{
    super::pieces::{Contents, mount_fault, secret_link},
    Translation, absorb_head,
    data::{Address, Data, address, entry},
    workload::Workload,
};

const CLAIM: &str = "PersistentVolumeClaim";

pub(super) fn claims<'o>(workload: &Workload<'o>) -> Vec<Address<'o>> {
    let names = workload
        .pod()
        .key("volumes")
        .items()
        .into_iter()
        .map(|volume| volume.get("persistentVolumeClaim.claimName"));
    names.filter(|name| !name.is_absent()).map(|name| address(CLAIM, workload, &name)).collect()
}

impl<'o> Data<'o> {
    /// Only one stateful workload can mount a disk. Anything else needs a shared file system.
    fn is_shared(&self, claim: &Address<'o>, workload: &Workload) -> bool {
        let modes = self
            .objects
            .get(claim)
            .map(|one| one.node.get("spec.accessModes").items())
            .unwrap_or_default();
        workload.job.is_some()
            || self.claim_users.get(claim).is_some_and(|users| *users > 1)
            || modes.iter().any(|mode| mode.is("ReadWriteMany") || mode.is("ReadOnlyMany"))
    }

    pub(super) fn has_own_disk(&self, workload: &Workload<'o>) -> bool {
        claims(workload).iter().any(|claim| !self.is_shared(claim, workload))
    }
}

impl<'a> Translation<'a, '_> {
    /// A container's volumes. Adds the secrets among them to `secrets`.
    pub(super) fn mounts(
        &mut self,
        workload: &Workload<'a>,
        container: &Node,
        secrets: &mut Vec<String>,
    ) -> Traced {
        let (mut paths, mut traced_values) = (Vec::new(), Vec::new());
        let volumes = workload.pod().key("volumes").items();
        for volume in &volumes {
            volume.leave_out_unless_used("It is mounted nowhere in the workload.");
        }
        for mount in container.key("volumeMounts").items() {
            let (name, path) = (
                mount.key("name").text().unwrap_or_default(),
                mount.key("mountPath").text().unwrap_or_default(),
            );
            if let Some(fault) = mount_fault(&path, &paths) {
                mount.drop_with_warning(fault);
                continue;
            }
            let templates = workload.object.node.get("spec.volumeClaimTemplates").items();
            let found = match (
                templates.iter().find(|one| one.get("metadata.name").is(&name)),
                volumes.iter().find(|one| one.key("name").is(&name)),
            ) {
                (Some(template), _) => {
                    ["metadata", "apiVersion", "kind", "status"].iter().for_each(|key| {
                        template.key(key).mark_used("The claim becomes a volume set.")
                    });
                    let claim = (
                        "template",
                        &*workload.object.namespace,
                        format!("{}-{name}", workload.name),
                    );
                    Ok(vec![(self.volume_set(claim, template, false), None)])
                }
                (None, Some(volume)) => self.volume(workload, volume, &mount, secrets),
                (None, None) => Err("The pod has no volume of this name.".to_owned()),
            };
            let Ok(found) = found.map_err(|reason| mount.drop_with_warning(reason)) else {
                continue;
            };
            mount
                .key("readOnly")
                .leave_out("A secret is always read-only, and other volumes never are.");
            if !mount.key("subPath").is_accounted_for() && !mount.key("subPath").is_blank() {
                mount.key("subPath").drop_with_warning(
                    "Control Plane mounts a whole volume, so its top folder is at this path.",
                );
            }
            for (uri, file) in found {
                let path = file
                    .map_or(path.clone(), |file| format!("{}/{file}", path.trim_end_matches('/')));
                traced_values.push(Traced::map([
                    ("uri", mount.key("name").changed(uri, "A mount names its volume by a link.")),
                    ("path", mount.key("mountPath").kept_as(path.as_str())),
                ]));
                paths.push(path);
            }
        }
        Traced::list(traced_values)
    }

    /// What to mount for a volume, each with its file below the mount's path if it is one.
    fn volume(
        &mut self,
        workload: &Workload<'a>,
        volume: &Node,
        mount: &Node,
        secrets: &mut Vec<String>,
    ) -> Result<Vec<(Traced, Option<String>)>, String> {
        let name = volume.key("name");
        // A volume that names no source is an empty directory.
        let (kind, source) = volume
            .entries()
            .into_iter()
            .find(|(key, _)| &**key != "name")
            .unwrap_or_else(|| ("emptyDir".into(), volume.key("emptyDir")));
        let found = match &*kind {
            "emptyDir" => {
                let uri = format!("scratch://{}", slug(&name.text().unwrap_or_default()));
                vec![(source.changed(uri, "It is a scratch volume, which has no settings."), None)]
            }
            "persistentVolumeClaim" => {
                let claim = address(CLAIM, workload, &source.key("claimName"));
                let object = self.data.objects.get(&claim).copied();
                object.inspect(|object| absorb_head(object, "It becomes a volume set."));
                let is_shared = self.data.is_shared(&claim, workload);
                let uri = self.volume_set(
                    claim,
                    object.map_or(&source, |object| &object.node),
                    is_shared,
                );
                vec![(source.key("claimName").kept_as(uri), None)]
            }
            "configMap" => self.files(
                address("ConfigMap", workload, &source.key("name")),
                &source,
                mount,
                secrets,
            )?,
            "secret" => self.files(
                address("Secret", workload, &source.key("secretName")),
                &source,
                mount,
                secrets,
            )?,
            other => {
                let reason =
                    format!("Control Plane has no {other} volume, so nothing is mounted here.");
                volume.leave_out(reason.as_str());
                return Err(reason);
            }
        };
        name.mark_used("A container lists its volumes itself.");
        Ok(found)
    }

    fn volume_set(&mut self, claim: Address<'a>, node: &Node, is_shared: bool) -> Traced {
        let size = node.get("spec.resources.requests.storage");
        let gigabytes = size
            .text()
            .and_then(|text| quantity::parse(&text))
            .map(|size| size.bytes().gibibytes())
            .filter(|size| size.is_finite());
        let kind = if is_shared {
            "a shared file system"
        } else {
            "a disk for each replica of a stateful workload"
        };
        node.warn(format!(
            "It becomes a new volume set, {kind}, which starts empty: copy the data over."
        ));
        node.get("spec.accessModes").mark_used(format!("The volume set is {kind}."));
        node.get("spec.storageClassName")
            .leave_out("Control Plane has its own classes of storage.");
        let name = claim.2.clone();
        let key = self.data.added.entry((claim, None)).or_insert_with(|| {
            self.companions.volume_set(self.builder, &name, (&size, gigabytes), is_shared)
        });
        Traced::reference(key, "volumesetLink")
    }

    /// A dictionary is mounted as a folder of files. Chosen entries each need a secret of their own.
    fn files(
        &mut self,
        owner: Address<'a>,
        source: &Node,
        mount: &Node,
        secrets: &mut Vec<String>,
    ) -> Result<Vec<(Traced, Option<String>)>, String> {
        let Some(object) = self.data.objects.get(&owner).copied() else {
            let reason = format!(
                "Its {} is in none of the files, so nothing is mounted here. Import the two together.",
                owner.0
            );
            source.parent().leave_out(reason.as_str());
            return Err(reason);
        };
        for key in ["name", "secretName", "items", "optional"] {
            source.key(key).mark_used("It tells which files are mounted.");
        }
        source
            .key("defaultMode")
            .drop_with_warning("Control Plane sets the mode of a secret's files itself.");
        let text = |node: Node| node.text().unwrap_or_default();
        let mut chosen: Vec<_> = source
            .key("items")
            .items()
            .iter()
            .map(|item| (text(item.key("key")), Some(text(item.key("path")))))
            .collect();
        if let Some(file) = mount.key("subPath").text().filter(|file| !file.is_empty()) {
            mount.key("subPath").mark_used("That one file is mounted, from a secret of its own.");
            let key = chosen
                .iter()
                .find(|(_, path)| path.as_ref() == Some(&file))
                .map_or(file.clone(), |(key, _)| key.clone());
            chosen = vec![(key, None)];
        }
        if chosen.is_empty() {
            let key = self.dictionary(&owner);
            secrets.push(key.clone());
            return Ok(vec![(secret_link(&key, None), None)]);
        }
        absorb_head(object, "It becomes a Control Plane secret.");
        let file = |(name, path): (String, Option<String>)| {
            let value = entry(object, &name).filter(|value| !value.is_blank());
            let value = value.ok_or_else(|| {
                format!(
                    "Its {} has no text under {}.",
                    owner.0,
                    stackform_model::words::quoted(&name)
                )
            })?;
            let payload = Traced::map([("payload", self.stored(&owner, &name, &value))]);
            let wanted = format!("{} {name}", owner.2);
            let key = self.data.added.entry((owner.clone(), Some(name))).or_insert_with(|| {
                let contents = Contents::settings_if(owner.0 == "ConfigMap");
                self.companions.secret(self.builder, &wanted, ("opaque", payload), contents)
            });
            secrets.push(key.clone());
            Ok((secret_link(key, None), path))
        };
        chosen.into_iter().map(file).collect()
    }
}
