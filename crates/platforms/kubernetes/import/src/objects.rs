//! The objects that kubectl would apply, without what a server added to them.

use stackform_import::Node;
use stackform_yaml::IndexMap;

/// Of `metadata` (k8s.io/apimachinery, pkg/apis/meta/v1/types.go).
pub(super) const SERVER_METADATA: [&str; 9] = [
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "generation",
    "managedFields",
    "ownerReferences",
    "resourceVersion",
    "selfLink",
    "uid",
];
pub(super) const SERVER_SET: &str = "The server sets it.";

/// The starts of labels and annotations that tools and controllers write.
const BOOKKEEPING: [&str; 11] = [
    "autoscaling.alpha.kubernetes.io/conditions",
    "autoscaling.alpha.kubernetes.io/current-metrics",
    "batch.kubernetes.io/controller-uid",
    "cloud.google.com/neg-status",
    "controller-uid",
    "deployment.kubernetes.io/",
    "deprecated.daemonset.template.generation",
    "kubectl.kubernetes.io/last-applied-configuration",
    "kubectl.kubernetes.io/restartedAt",
    "pv.kubernetes.io/",
    "volume.kubernetes.io/selected-node",
];

pub(super) struct Object {
    pub node: Node,
    pub version: String,
    pub kind: String,
    pub name: String,
    /// `default` where the manifest names none.
    pub namespace: String,
}

impl Object {
    fn read(node: &Node) -> Self {
        // The API's own lists, such as a PodList, say once what their items are.
        let list = || node.parent().parent();
        let kind = node
            .key("kind")
            .text()
            .or_else(|| Some(list().key("kind").text()?.strip_suffix("List")?.to_owned()));
        let version = node.key("apiVersion").text().or_else(|| list().key("apiVersion").text());
        let name =
            node.get("metadata.name").text().or_else(|| node.get("metadata.generateName").text());
        let namespace = node.get("metadata.namespace").text().filter(|name| !name.is_empty());
        Self {
            node: node.clone(),
            version: version.unwrap_or_default(),
            kind: kind.map(respelled).unwrap_or_default(),
            name: name.unwrap_or_default(),
            namespace: namespace.unwrap_or_else(|| "default".to_owned()),
        }
    }

    /// Empty for the core group.
    pub(super) fn group(&self) -> &str {
        self.version.split_once('/').map_or("", |(group, _)| group)
    }

    /// Whether it was read from a cluster.
    pub(super) fn is_live(&self) -> bool {
        !self.node.get("metadata.uid").is_absent()
    }

    /// Why the cluster would make it again by itself, if it would.
    fn made_by_cluster(&self) -> Option<String> {
        let owners = self.node.get("metadata.ownerReferences").items();
        if let Some(owner) =
            owners.iter().find(|owner| owner.key("controller").flag() == Some(true))
        {
            let [kind, name] =
                ["kind", "name"].map(|key| owner.key(key).text().unwrap_or_default());
            return Some(format!("The {kind} {name} makes it, so that is the one to import."));
        }
        let is_built_in = matches!(
            (self.kind.as_str(), self.name.as_str(), self.namespace.as_str()),
            ("Event", ..)
                | ("ConfigMap", "kube-root-ca.crt", _)
                | ("Service" | "Endpoints", "kubernetes", "default")
        );
        (is_built_in && self.is_live()).then(|| "The cluster makes it by itself.".to_owned())
    }
}

/// Pulumi ignores case in a type, so a `secret` would be deployed, and must be known for a Secret.
fn respelled(kind: String) -> String {
    const KINDS: &str = "ConfigMap CronJob DaemonSet Deployment HorizontalPodAutoscaler Ingress Job \
        Namespace NetworkPolicy PersistentVolumeClaim Pod Secret Service StatefulSet";
    KINDS.split(' ').find(|known| known.eq_ignore_ascii_case(&kind)).map_or(kind, str::to_owned)
}

pub(super) fn is_bookkeeping(key: &str) -> bool {
    BOOKKEEPING.iter().any(|start| key.starts_with(start))
}

pub(super) fn objects(documents: &[Node]) -> Vec<Object> {
    let mut objects: Vec<Object> = Vec::new();
    let mut positions = IndexMap::default();
    for object in documents.iter().map(Object::read) {
        let Object { node, kind, name, namespace, .. } = &object;
        node.set_label(format!("{kind} {name}").trim_end());
        if let Some(reason) = object.made_by_cluster() {
            node.leave_out(reason);
            continue;
        }
        let address = (object.group().to_owned(), kind.clone(), namespace.clone(), name.clone());
        let position = *positions.entry(address).or_insert(objects.len());
        match objects.get_mut(position).filter(|_| !node.get("metadata.name").is_absent()) {
            Some(earlier) => std::mem::replace(earlier, object).node.drop_with_warning(
                "A later manifest is for the same object, and replaces this one.",
            ),
            None => objects.push(object),
        }
    }
    for Object { node, .. } in &objects {
        node.key("status").leave_out(SERVER_SET);
        SERVER_METADATA.iter().for_each(|key| node.key("metadata").key(key).leave_out(SERVER_SET));
    }
    objects
}
