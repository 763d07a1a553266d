//! Mounts that the server takes, and that the container runtime cannot make.

use stackform_check::rules::{Report, Rule};
use stackform_model::program::Field;
use stackform_yaml::IndexMap;

use super::warning_on;
use crate::{
    WORKLOADS,
    places::is_given,
    read::{Cursor, Pod},
    workloads,
};

pub(super) const RULES: &[Rule] = &[Rule {
    code: "k8s/mount-collision",
    explanation: "The runtime cannot make a mount point inside a read-only volume, so the \
        container fails to start. Kubernetes itself mounts the API token under /run/secrets, \
        hosts and resolv.conf in /etc, and the termination log in /dev. Source: \
        kubernetes/kubernetes#65835, #63477, #61545 and #121294, and \
        intel/intel-device-plugins-for-kubernetes#261.",
    failing: in_pod!(
        "volumes: [{name: keys, secret: {secretName: keys}}]",
        "containers[0].volumeMounts: [{name: keys, mountPath: /run/secrets}]"
    ),
    passing: in_pod!(
        "volumes: [{name: keys, secret: {secretName: keys}}]",
        "containers[0].volumeMounts: [{name: keys, mountPath: /etc/secrets}]"
    ),
    check: collisions,
    ..warning_on(WORKLOADS)
}];

#[derive(Clone, Copy, PartialEq)]
enum Content {
    /// A ConfigMap, a Secret or the like. It is always read-only, and the kubelet makes a folder in
    /// it for each mount whose path starts with its own.
    Files,
    /// One key of such a volume.
    File,
    /// An `emptyDir` that is mounted read-only.
    Sealed,
    Other,
}

struct Mount<'a> {
    field: Field<'a>,
    /// Without repeated and final slashes, so the root is empty.
    path: String,
    content: Content,
}

impl<'a> Mount<'a> {
    fn read(mount: &Field<'a>, volumes: &IndexMap<String, Field<'a>>) -> Option<Self> {
        let field = mount.key("mountPath");
        let written = field.text().filter(|text| text.starts_with('/'))?;
        let steps = written.split('/').filter(|step| !matches!(*step, "" | "."));
        let path = steps.flat_map(|step| ["/", step]).collect();
        let volume = mount.key("name").text().and_then(|name| volumes.get(name));
        let has = |sources| volume.is_some_and(|one| one.each(sources).iter().any(Field::is_set));
        let sub_path = mount.key("subPath");
        let is_whole = sub_path.is_unset() && mount.key("subPathExpr").is_unset();
        let content = match has("{configMap,secret,downwardAPI,projected}") {
            true if is_whole => Content::Files,
            true if is_given(&sub_path) => Content::File,
            false if has("emptyDir") && mount.key("readOnly").bool() == Some(true) => {
                Content::Sealed
            }
            _ => Content::Other,
        };
        Some(Self { field, path, content })
    }

    fn is_read_only_folder(&self) -> bool {
        matches!(self.content, Content::Files | Content::Sealed)
    }

    /// Even the node's own `/dev` has no such file, unless another container has left one.
    fn blocks_termination_log(&self, container: &Field) -> bool {
        let is_read_only =
            self.is_read_only_folder() || self.field.parent().key("readOnly").bool() == Some(true);
        let log = container.key("terminationMessagePath");
        let is_in_dev = log.is_unset() || log.text() == Some("/dev/termination-log");
        self.path == "/dev" && is_read_only && is_in_dev
    }

    /// The token's path starts with `/var/run`, which most images link to `/run`.
    fn blocks_token(&self) -> bool {
        let path = match self.content {
            Content::Sealed => self.path.strip_prefix("/var").unwrap_or(&self.path),
            _ => &self.path,
        };
        self.is_read_only_folder()
            && matches!(path, "/run" | "/run/secrets" | "/run/secrets/kubernetes.io")
    }
}

fn collisions(inputs: &Field, report: &mut Report) {
    let Some(pod) = Pod::of(inputs) else { return };
    let named = |volume| Some((Field::key(&volume, "name").text()?.to_owned(), volume));
    let volumes: IndexMap<_, _> = pod.each("volumes[]").into_iter().filter_map(named).collect();
    for container in pod.all_containers() {
        let written = container.each("volumeMounts[]");
        let mounts: Vec<_> = written.iter().filter_map(|one| Mount::read(one, &volumes)).collect();
        let by_path: IndexMap<_, _> = mounts.iter().rev().map(|one| (&*one.path, one)).collect();
        for mount in &mounts {
            if mount.blocks_token() && gets_token(&pod) {
                let message = "Kubernetes mounts the API token inside this read-only volume, so \
                    the container fails to start. Use another path, or do without the token.";
                let switch = pod.key("automountServiceAccountToken");
                report.at(&mount.field, message).choice("Mount no API token", [switch.set(false)]);
            } else if mount.blocks_termination_log(&container) {
                let message = "Kubernetes mounts the termination log inside this read-only \
                    volume, so the container may fail to start. Move the log.";
                let edit = container.key("terminationMessagePath").set("/tmp/termination-log");
                report.at(&mount.field, message).choice("Keep the log in /tmp", [edit]);
            } else if let Some(message) = collision(mount, &by_path) {
                report.at(&mount.field, message);
            }
        }
    }
}

fn gets_token(pod: &Pod<Field>) -> bool {
    const SWITCH: &str = "automountServiceAccountToken";
    let account = || workloads::named(&pod.key("serviceAccountName"), "ServiceAccount");
    let own = Some(pod.key(SWITCH)).filter(|own| !own.is_absent());
    let switch = own.or_else(|| Some(account()?.key(SWITCH)));
    switch.is_none_or(|switch| switch.is_absent() || switch.bool() == Some(true))
}

fn collision(mount: &Mount, by_path: &IndexMap<&str, &Mount>) -> Option<&'static str> {
    if mount.path.is_empty() {
        return Some("A volume cannot take the place of the whole image. Mount it in a folder.");
    }
    if mount.path == "/etc" && mount.is_read_only_folder() {
        return Some(
            "Kubernetes mounts hosts and resolv.conf inside this read-only volume, so the \
            container fails to start. Use a folder below /etc, or mount one file with subPath.",
        );
    }
    // The server refuses a path that is repeated letter for letter.
    if by_path.get(&*mount.path).is_some_and(|first| first.field.text() != mount.field.text()) {
        return Some("Another mount has this folder too, and one hides the other. Change one.");
    }
    let mut above = mount.path.rmatch_indices('/').filter_map(|(end, _)| mount.path.get(..end));
    match (above.find_map(|path| by_path.get(path))?.content, mount.content) {
        (Content::Files, Content::File) => Some(
            "A single file cannot be mounted inside a ConfigMap or Secret volume. Use another \
            folder, or one projected volume for both.",
        ),
        (Content::Sealed, _) => Some(
            "This is inside scratch space that is mounted read-only, where its mount point cannot \
            be made. Use another folder, or let the outer mount be written.",
        ),
        _ => None,
    }
}
