//! Descriptions of clusters and node pools that exist, as resources that adopt them. gcloud and the
//! lookups print the GKE On-Prem API's objects (gkeonprem.googleapis.com, v1).

use stackform_import::{
    Builder, Dialect, Format, Importer, Native, Node, Portability, Support, Traced,
};
use stackform_model::{catalog::Shape, words};
use stackform_yaml::{IndexMap, Value};

pub static SUPPORT: Support =
    Support { formats: &[&DESCRIPTIONS], ..Support::none(&crate::PLATFORM) };

pub static IMPORTER: Importer = Importer {
    formats: &[Native { format: &DESCRIPTIONS, import: descriptions, read: None }],
    identity: |inputs| {
        ["name", "project", "location", "vmwareCluster"].map(|key| inputs.key(key)).into()
    },
    ..Importer::none(&SUPPORT)
};

static DESCRIPTIONS: Format = Format {
    id: "vmware",
    label: "VMware clusters and node pools",
    noun: "a description of a VMware resource",
    portability: Portability::Unaffected,
    recognises: |root| {
        let has = |key| root.get(key).is_some();
        let name = root.get("name").and_then(|name| name.as_str());
        name.is_some_and(|name| name.contains("/vmwareClusters/"))
            || has("adminClusterMembership") && has("onPremVersion")
    },
    list: |_| None,
    name_keys: &[],
};

const CLUSTER: &str = "gcp:gkeonprem:VMwareCluster";
const NODE_POOL: &str = "gcp:gkeonprem:VMwareNodePool";

const SERVER_FIELDS: [&str; 15] = [
    "adminClusterName",
    "createTime",
    "deleteTime",
    "effectiveAnnotations",
    "endpoint",
    "etag",
    "fleet",
    "id",
    "localName",
    "reconciling",
    "state",
    "status",
    "uid",
    "updateTime",
    "validationCheck",
];

/// Alternatives. A lookup's result has each, filled with zeros where it is not the chosen one.
const ALTERNATIVES: [&str; 8] = [
    "controlPlaneV2Config",
    "dhcpIpConfig",
    "f5Config",
    "manualLbConfig",
    "metalLbConfig",
    "nodePoolAutoscaling",
    "seesawConfig",
    "staticIpConfig",
];

/// The parts of `projects/P/locations/L/vmwareClusters/C[/vmwareNodePools/N]`.
struct Address<'t> {
    project: &'t str,
    location: &'t str,
    cluster: &'t str,
    pool: Option<&'t str>,
}

impl<'t> Address<'t> {
    fn parse(name: &'t str) -> Option<Self> {
        let parts: Vec<_> = name.split('/').collect();
        let ["projects", project, "locations", location, "vmwareClusters", cluster, ref rest @ ..] =
            parts[..]
        else {
            return None;
        };
        let pool = match *rest {
            [] => None,
            ["vmwareNodePools", pool] => Some(pool),
            _ => return None,
        };
        (!parts.contains(&"")).then_some(Self { project, location, cluster, pool })
    }
}

fn descriptions(documents: &[Node], builder: &mut Builder) {
    let mut keys = IndexMap::default();
    let mut described = Vec::new();
    // The last description of each counts, as it is likely the newest.
    for node in documents.iter().rev() {
        let id = node.key("name").text().unwrap_or_default();
        match Address::parse(&id) {
            None => node.drop_with_warning(
                "Adopting it needs its whole name, as in projects/P/locations/L/vmwareClusters/NAME. Only user clusters and their node pools can be imported.",
            ),
            Some(_) if keys.insert(id.clone(), String::new()).is_some() => {
                node.drop_with_warning("A later description is of the same one, and replaces this.");
            }
            Some(_) => described.push((id, node)),
        }
    }
    described.reverse();
    // A cluster's name starts those of its pools, which come after it.
    described.sort_by_cached_key(|(id, _)| id.contains("/vmwareNodePools/"));
    for (id, node) in described {
        let Some(Address { project, location, cluster, pool }) = Address::parse(&id) else {
            continue;
        };
        let (token, noun) = if pool.is_some() { (NODE_POOL, "pool") } else { (CLUSTER, "cluster") };
        let name = pool.unwrap_or(cluster);
        node.set_label(format!("{noun} {name}"));
        let key = builder.key(name, noun);
        keys.insert(id.clone(), key.clone());

        let reason = "It is the import ID, and gives the name, the location and the project.";
        let options = Traced::map([("import", node.key("name").changed(id.as_str(), reason))]);
        let parent = id.split_once("/vmwareNodePools/").map(|(parent, _)| match keys.get(parent) {
            Some(key) => Traced::reference(key, "name"),
            None => cluster.into(),
        });
        let mut properties = Traced::map([
            ("name", name.into()),
            ("vmwareCluster", parent.into()),
            ("location", location.into()),
            ("project", project.into()),
        ]);
        if node.key(if pool.is_some() { "config" } else { "controlPlaneNode" }).is_blank() {
            node.warn("The description is not whole, as a list or the BASIC view is not. Import the output of \"describe\".");
        }
        if let Some(kind) = builder.catalog.resource(token) {
            Description.fill("", node, kind.input_shape(), &mut properties);
        }
        builder.resource(&key, token, properties, options);
        builder.step();
    }
}

struct Description;

impl Dialect for Description {
    fn entry(&mut self, name: &str, key: &str, node: &Node, _: Shape, _: &mut Traced) -> bool {
        match (name, key) {
            ("", "name") => {}
            ("", _) if SERVER_FIELDS.contains(&key) => node.leave_out("The server sets it."),
            ("controlPlaneNode", "vsphereConfig") | ("vcenter", "address") => {
                node.leave_out("The provider only reads it.");
            }
            // The API leaves out what is false, so `{}` may stand for a block that is off.
            _ if node.is_blank() && node.value().and_then(Value::as_map).is_none() => {}
            _ if ALTERNATIVES.contains(&key) && node.value().is_some_and(is_zero) => {
                node.leave_out("It is not in use.");
            }
            _ => return false,
        }
        true
    }

    fn value(&mut self, _: &str, node: &Node, shape: Shape) -> Option<Traced> {
        // JSON has 64-bit integers as text, so this changes nothing.
        matches!(shape, Shape::Integer)
            .then(|| node.integer())
            .flatten()
            .map(|number| node.kept_as(number))
    }

    fn finish(&mut self, name: &str, node: &Node, shape: Shape, object: &mut Traced) {
        let required =
            shape.object().into_iter().flat_map(|one| &one.properties).filter(|one| one.required);
        for key in required.map(|property| &*property.name) {
            let zero: Value = match shape.property(key) {
                Some((_, Shape::Bool)) => false.into(),
                Some((_, Shape::Integer)) => 0.into(),
                _ if (name, key) == ("taints", "value") => "".into(),
                _ => continue,
            };
            if object.get(key).is_none() {
                let reason = format!(
                    "The API leaves out {}, and the provider needs it written.",
                    words::quoted(&words::plain(&zero))
                );
                object.set(key, node.key(key).assumed(zero, reason));
            }
        }
    }
}

fn is_zero(value: &Value) -> bool {
    match value {
        Value::List(items) => items.is_empty(),
        Value::Map(map) => map.entries().iter().all(|(_, value)| is_zero(value)),
        Value::Number(number) => number.value() == 0.0,
        scalar => matches!(words::plain(scalar).as_str(), "" | "0" | "false"),
    }
}
