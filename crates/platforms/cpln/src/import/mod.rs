//! Control Plane's own manifests, and saved `getWorkload` results, as resources.

mod inputs;
mod links;
mod secret;
pub(crate) mod support;
mod unbundled;
mod writer;

use crate::import::support::GVC_SETTING;
use stackform_import::{Builder, Importer, Native, Node, Traced};
use stackform_yaml::IndexMap;

use self::{inputs::Inputs, links::Links};
use super::link::{self, GVC, Link};

pub static IMPORTER: Importer = Importer {
    support: &support::SUPPORT,
    formats: &[Native { format: &support::MANIFESTS, import: manifests, read: None }],
    write: Some(writer::write),
    identity: |inputs| vec![inputs.key("name"), inputs.key("gvc")],
};

/// What the server adds to an object, in a manifest or in a lookup's result.
const SERVER_FIELDS: [&str; 12] = [
    "id",
    "cplnId",
    "version",
    "created",
    "lastModified",
    "links",
    "selfLink",
    "status",
    "statuses",
    "health",
    "alias",
    "origin",
];

struct Manifest {
    node: Node,
    /// The API's word, such as `volumeset`.
    kind: String,
    name: String,
    token: &'static str,
    parent: Parent,
    key: String,
}

/// The GVC that an object is in.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Parent {
    /// Its kind belongs to the organization.
    None,
    Named(String),
    /// Config will say.
    Unknown,
}

fn manifests(documents: &[Node], builder: &mut Builder) {
    let manifests = read(documents, builder);
    let mut links = Links::among(&manifests);
    for (position, manifest) in manifests.iter().enumerate() {
        let Manifest { node, kind, token, key, .. } = manifest;
        leave_server_fields(manifest);
        links.start(position);
        let mut properties = Traced::map([("name", node.key("name").kept_text())]);
        if manifest.parent != Parent::None {
            properties.set("gvc", gvc(manifest, &links, builder));
        }
        let described = builder.catalog.resource(token);
        let mut inputs = Inputs { manifest, links: &mut links, builder };
        match described.filter(|_| link::LINKED.contains(token)) {
            Some(described) => inputs.complete(described.input_shape(), &mut properties),
            None => unbundled::complete(kind, node, &mut properties),
        }
        builder.resource(key, node.key("kind").kept_as(*token), properties, Traced::default());
        builder.step();
    }
}

fn read(documents: &[Node], builder: &mut Builder) -> Vec<Manifest> {
    let named = |node: &Node| node.key("name").text().unwrap_or_default();
    let mut gvcs: Vec<_> =
        documents.iter().filter(|node| node.key("kind").is("gvc")).map(named).collect();
    gvcs.dedup();
    let only_gvc = if let [only] = &gvcs[..] { Some(only.as_str()) } else { None };
    let mut manifests: Vec<Manifest> = Vec::new();
    let mut positions = IndexMap::default();
    for node in documents {
        // Only a lookup's result has no kind.
        let kind = node.key("kind").text().unwrap_or_else(|| "workload".to_owned());
        let name = named(node);
        node.set_label(format!("{kind} {name}").trim_end());
        let bundled = link::LINKED
            .into_iter()
            .find(|token| link::kind_of(token) == kind.to_ascii_lowercase());
        let Some(token) = bundled.or_else(|| unbundled::token(&kind)) else {
            node.drop_with_warning(format!(
                "Stackform cannot turn the kind {} into a resource. Add it by hand, or go on applying it with cpln.",
                stackform_model::words::quoted(&kind)
            ));
            continue;
        };
        if node.key("origin").is("builtin") {
            node.drop_with_warning("Control Plane makes this itself in every organization.");
            continue;
        }
        let kind = kind.to_ascii_lowercase();
        let parent = match own_gvc(node)
            .or_else(|| Some(builder.given(&GVC_SETTING).or(only_gvc)?.to_owned()))
        {
            _ if !link::lives_in_gvc(&kind) => Parent::None,
            Some(gvc) => Parent::Named(gvc),
            None => Parent::Unknown,
        };
        let address = (token, parent.clone(), name.clone());
        let manifest =
            Manifest { node: node.clone(), kind, name, token, parent, key: String::new() };
        let position = *positions.entry(address).or_insert(manifests.len());
        match manifests.get_mut(position).filter(|_| !manifest.name.is_empty()) {
            Some(earlier) => std::mem::replace(earlier, manifest).node.drop_with_warning(
                "A later manifest is for the same object, and replaces this one.",
            ),
            None => manifests.push(manifest),
        }
    }
    // Where objects share a name, the workload has it for its key.
    for workloads in [true, false] {
        for manifest in manifests.iter_mut().filter(|one| (one.kind == "workload") == workloads) {
            manifest.key = builder.key(&manifest.name, &manifest.kind);
        }
    }
    manifests
}

/// The GVC that an object names, or that the server's links to it do.
fn own_gvc(node: &Node) -> Option<String> {
    let in_link = |link: &Node| {
        let text = link.text()?;
        let link = Link::parse(&text)?;
        link.gvc.or((link.kind == "gvc").then_some(link.name)).map(str::to_owned)
    };
    let own = node.key("gvc");
    let written = in_link(&own).or_else(|| own.text()).filter(|name| !name.is_empty());
    written.or_else(|| node.key("links").items().iter().find_map(|link| in_link(&link.key("href"))))
}

fn gvc(manifest: &Manifest, links: &Links, builder: &mut Builder) -> Traced {
    let place = manifest.node.key("gvc");
    let Parent::Named(name) = &manifest.parent else {
        return builder.setting(&GVC_SETTING, &place);
    };
    let key = links.key_of(GVC, &Parent::None, name);
    let value = key.map_or_else(|| name.as_str().into(), |key| Traced::reference(key, "name"));
    if place.is_blank() {
        place.assumed(
            value,
            match own_gvc(&manifest.node) {
                Some(_) => "It is the GVC that the object's own links name.",
                None if builder.given(&GVC_SETTING).is_some() => {
                    "The source names no GVC, so it is the one given."
                }
                None => "The source names no GVC, so it is the only one among these manifests.",
            },
        )
    } else if key.is_some() {
        place.changed(value, links::REFERENCE)
    } else {
        place.kept_as(value)
    }
}

fn leave_server_fields(Manifest { node, name, parent, .. }: &Manifest) {
    for field in SERVER_FIELDS {
        node.key(field).leave_out("The server sets it.");
    }
    if !node.key("id").is_absent() {
        let id =
            if let Parent::Named(gvc) = parent { format!("{gvc}:{name}") } else { name.clone() };
        node.key("name").warn(format!(
            "This exists already, and deploying would try to create it again. To manage it as it is, adopt it with the import ID {}.",
            stackform_model::words::quoted(&id)
        ));
    }
}
