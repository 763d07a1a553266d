//! What the page knows of importing before any importer is loaded.

use stackform_import::{Format, Items, Portability, Setting, Support};
use stackform_yaml::Value;

use crate::{PLATFORM, WORKLOAD, link};

pub static SUPPORT: Support = Support {
    formats: &[&MANIFESTS],
    workload_type: Some(WORKLOAD),
    setting: Some(&GVC_SETTING),
    ..Support::none(&PLATFORM)
};

pub(super) static MANIFESTS: Format = Format {
    id: "controlPlane",
    label: "Control Plane manifests",
    noun: "a Control Plane manifest",
    portability: Portability::Refused,
    recognises: |root| is_manifest(root) || is_lookup_result(root),
    list: |root| matches!(kind(root), "list" | "queryresult").then_some(Items::OfOneKind),
    name_keys: &["gvc"],
};

pub(super) static GVC_SETTING: Setting = Setting {
    name: "gvc",
    label: "GVC",
    help: "The GVC of Control Plane resources that name none",
    problem: |name| {
        let problem = "is no name that Control Plane takes. Use several lower-case letters, \
            digits and dashes.";
        (!link::is_name(name)).then_some(problem)
    },
};

fn kind(root: &Value) -> &str {
    root.get("kind").and_then(Value::as_str).unwrap_or("")
}

/// Other tools' files have a `kind` and a `name` too.
fn is_manifest(root: &Value) -> bool {
    const KINDS: &str = "agent auditctx cloudaccount dbcluster domain group gvc identity image ipset \
        list location mk8s org policy queryresult quota secret serviceaccount task user volumeset workload";
    let is_known = KINDS.split(' ').any(|known| known.eq_ignore_ascii_case(kind(root)));
    is_known && root.get("metadata").is_none() && root.get("apiVersion").is_none()
}

fn is_lookup_result(root: &Value) -> bool {
    let has = |key| root.get(key).is_some();
    has("gvc") && has("containers") && (has("cplnId") || has("selfLink"))
}
