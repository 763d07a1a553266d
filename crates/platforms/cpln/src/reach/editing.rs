//! Writing a workload's firewall from the picture.

use stackform_insight::reach::{
    Direction, Node,
    editing::{
        Addition, Editor, Edits, Peer, appended, editable, is_everywhere, list_of, replaced, texts,
    },
};
use stackform_model::program::{Field, Scope};
use stackform_yaml::Value;

use super::{EXTERNAL, INTERNAL};
use crate::link::{self, WORKLOAD};

pub(super) static EDITOR: Editor = Editor {
    ranges_admit_nodes: false,
    fixed_ports: Some([
        "Control Plane opens the ports that the containers have.",
        "One list of ports, under Firewall, holds for every destination.",
    ]),
    can_block: true,
    takes_hosts: true,
    labels_caption: None,
    names_group: |own, other, direction| {
        direction == Direction::Inbound && own.group == other.group
    },
    add,
    narrow: |entry, blocks| replaced(&list_of(entry), texts(blocks), is_everywhere),
    remove,
};

fn add<'a>(scope: &'a Scope<'a>, addition: &Addition) -> Edits {
    let inputs = |node: &Node| scope.field(&node.path).inputs();
    let (workload, is_inbound) = (inputs(addition.node), addition.direction == Direction::Inbound);
    let external = workload.field(EXTERNAL);
    let (way, verb) =
        (if is_inbound { "in" } else { "out" }, if addition.allows { "Allow" } else { "Blocked" });
    let mut edits =
        appended(&external.key(&format!("{way}bound{verb}Cidrs")), texts(&addition.blocks))?;
    let hosts = addition.hosts.iter().map(|host| Value::from(host.as_str())).collect();
    edits.extend(appended(&external.key("outboundAllowHostnames"), hosts)?);
    let widen = |kind: &str| {
        let field = workload.field(INTERNAL).key("inboundAllowType");
        editable(&field).map(|()| vec![field.set(kind)])
    };
    edits.extend(match addition.named_peer {
        None => Vec::new(),
        Some(_) if !addition.allows => {
            return Err(
                "Control Plane blocks only addresses. Remove the entry that admits the workload."
                    .into(),
            );
        }
        Some(Peer::All) => widen("same-org")?,
        Some(Peer::Group(_)) => widen("same-gvc")?,
        Some(Peer::Node(other)) if is_inbound => admit(&workload, &inputs(other))?,
        Some(Peer::Node(other)) => admit(&inputs(other), &workload)?,
    });
    Ok(edits)
}

fn admit(callee: &Field, caller: &Field) -> Edits {
    let internal = callee.field(INTERNAL);
    let (kind, list) = (internal.key("inboundAllowType"), internal.key("inboundAllowWorkloads"));
    let is_caller = |entry: &Field| {
        link::linked(entry, WORKLOAD).is_some_and(|own| link::is_same(&own, caller))
    };
    let mut edits = Vec::new();
    if kind.is_absent() || kind.text() == Some("none") {
        editable(&kind)?;
        edits.push(kind.set("workload-list"));
    }
    // A link by name makes Pulumi wait for nothing, so two workloads can list each other.
    let written = |key| Some(caller.key(key).written()?.as_str()?.to_owned());
    let link = match written("gvc").zip(written("name")) {
        Some((gvc, name)) => format!("//gvc/{gvc}/workload/{name}"),
        None => link::output(caller, "selfLink"),
    };
    if !list.children().iter().any(is_caller) {
        edits.extend(appended(&list, vec![link.into()])?);
    }
    Ok(edits)
}

fn remove(entry: &Field) -> Edits {
    let internal = entry.inputs().field(INTERNAL);
    let (kind, list) = (internal.key("inboundAllowType"), internal.key("inboundAllowWorkloads"));
    if entry.path() == kind.path() {
        editable(&kind)?;
        // Those who are listed stay.
        let keeps_list = list.count() != Some(0);
        return Ok(vec![if keeps_list { kind.set("workload-list") } else { kind.clear() }]);
    }
    let is_last = list_of(entry).path() == list.path() && list.count() == Some(1);
    let mut doomed = vec![entry.clone()];
    doomed.extend(
        Some(kind).filter(|kind| {
            is_last && kind.written().and_then(Value::as_str) == Some("workload-list")
        }),
    );
    Ok(Field::clear_all(doomed, 0))
}
