//! Where an object is used by its name. Fields are known by their keys, so kinds without a schema
//! count too.

use stackform_model::{
    links::{Occurrence, type_name},
    program::Field,
};

use super::{
    places::{identity, is_under, key_above},
    read::Cursor,
    settings,
};

/// The key above a field, or "" for any; the field's key; and the kind that it names.
const FIELDS: &[(&str, &str, &str)] = &[
    ("configMap", "name", "ConfigMap"),
    ("configMapKeyRef", "name", "ConfigMap"),
    ("configMapRef", "name", "ConfigMap"),
    ("imagePullSecrets", "name", "Secret"),
    ("nodePublishSecretRef", "name", "Secret"),
    ("secret", "name", "Secret"),
    ("secretKeyRef", "name", "Secret"),
    ("secretRef", "name", "Secret"),
    ("service", "name", "Service"),
    ("backendRefs", "name", "Service"),
    ("", "claimName", "PersistentVolumeClaim"),
    ("", "ingressClassName", "IngressClass"),
    ("", "kubernetes.io/metadata.name", "Namespace"),
    ("", "kubernetes.io/service-account.name", "ServiceAccount"),
    ("", "namespace", "Namespace"),
    ("", "priorityClassName", "PriorityClass"),
    ("", "runtimeClassName", "RuntimeClass"),
    ("", "secretName", "Secret"),
    ("", "serviceAccountName", "ServiceAccount"),
    ("spec", "serviceAccount", "ServiceAccount"),
    ("spec", "serviceName", "Service"),
    ("spec", "subdomain", "Service"),
    ("", "storageClassName", "StorageClass"),
    ("spec", "volumeName", "PersistentVolume"),
];

/// Those of the kinds that can be named which are in no namespace.
pub(super) const CLUSTER_WIDE: [&str; 7] = [
    "ClusterRole",
    "IngressClass",
    "Namespace",
    "PersistentVolume",
    "PriorityClass",
    "RuntimeClass",
    "StorageClass",
];

/// Whether a built-in kind, or one of the Gateway API, is in no namespace.
pub(super) fn is_cluster_wide(kind: &str) -> bool {
    const ENDINGS: [&str; 5] = [
        "Class",
        "WebhookConfiguration",
        "AdmissionPolicy",
        "AdmissionPolicyBinding",
        "CustomResourceDefinition",
    ];
    const OTHERS: [&str; 10] = [
        "APIService",
        "CSIDriver",
        "CSINode",
        "CertificateSigningRequest",
        "ClusterRoleBinding",
        "FlowSchema",
        "Node",
        "PriorityLevelConfiguration",
        "ServiceCIDR",
        "VolumeAttachment",
    ];
    let kind = kind.trim_end_matches("Patch");
    CLUSTER_WIDE.contains(&kind)
        || OTHERS.contains(&kind)
        || ENDINGS.iter().any(|ending| kind.ends_with(ending))
}

pub(super) fn is_link(found: &Occurrence, target: &Field) -> bool {
    let (field, kind) = (found.field, type_name(target));
    if found.is_whole() && names_kind(field, kind) {
        return is_in_reach(field, target);
    }
    match kind {
        "Namespace" => is_in_host(found),
        "Service" => {
            is_full_host(found, target) || is_short_host(found) && is_in_reach(field, target)
        }
        _ => false,
    }
}

fn names_kind(field: &Field, kind: &str) -> bool {
    kind_named_by(field).is_some_and(|named| named == kind)
}

/// The kind of object that a field names, if it is one that holds a name.
pub(super) fn kind_named_by(field: &Field) -> Option<String> {
    let key = key_above(field, 0);
    // An item has no key, so its list's counts.
    let holder = Some(key_above(field, 1)).filter(|key| !key.is_empty());
    let holder = holder.unwrap_or(key_above(field, 2));
    let is_free_form =
        matches!(holder, "data" | "stringData" | "labels" | "matchLabels" | "selector");
    if key == "name"
        && let Some(kind) = field.parent().key("kind").text()
    {
        return Some(kind.to_owned());
    }
    let is_listed = |(above, own, _): &&(&str, &str, &str)| {
        *own == key && (above.is_empty() || *above == holder)
    };
    let (_, _, kind) = FIELDS.iter().find(is_listed)?;
    (!is_free_form || key.contains('/')).then(|| (*kind).to_owned())
}

/// Whether a name without a namespace would be looked for where the target is.
fn is_in_reach(field: &Field, target: &Field) -> bool {
    let inputs = field.inputs();
    let token = inputs.owner().token.as_deref().unwrap_or_default();
    if !token.starts_with("kubernetes:") || inputs.provider_name() != target.provider_name() {
        return false;
    }
    // A group's objects each have their own namespace.
    let in_group = match field.path().strip_prefix(inputs.key("objs").path()) {
        Some([position, ..]) => {
            Some(inputs.key("objs").child(position).field("metadata.namespace"))
        }
        _ => None,
    };
    let mut given = [Some(field.parent().key("namespace")), in_group].into_iter().flatten();
    let namespace = given.find(Field::is_set).unwrap_or_else(|| settings::namespace(&inputs));
    let name = |namespace: &Field| match namespace.is_unset() {
        true => "default".to_owned(),
        false => identity(namespace),
    };
    CLUSTER_WIDE.contains(&type_name(target))
        || name(&namespace) == name(&settings::namespace(target))
}

fn starts_with_svc(text: &str) -> bool {
    text.strip_prefix(".svc").is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// Whether a namespace follows a Service's name in a host name.
fn is_in_host(found: &Occurrence) -> bool {
    let Some(start) = found.before.strip_suffix('.') else { return false };
    let label = start.rsplit(['/', '@', '=', ',', ' ']).next().unwrap_or_default();
    let before = start.strip_suffix(label).unwrap_or_default();
    // Without `.svc`, only a Service of the design tells `db.shop` from a domain on the internet.
    let scope = found.field.scope();
    let is_service = || {
        let Some(name) = scope.text_of(&label.into()) else { return false };
        let services = scope.every("kubernetes:core/v1:Service");
        services.iter().any(|one| one.field("metadata.name").text() == Some(&*name))
    };
    starts_with_svc(found.after) || is_short_host(&Occurrence { before, ..*found }) && is_service()
}

/// `SERVICE.NAMESPACE.svc`, or `SERVICE.NAMESPACE` where a host is expected.
fn is_full_host(found: &Occurrence, service: &Field) -> bool {
    let Some(rest) = found.after.strip_prefix('.') else { return false };
    let end = match rest.starts_with("${") {
        true => rest.find('}').map(|at| at + 1),
        false => rest.find(|c: char| !c.is_alphanumeric() && c != '-').or(Some(rest.len())),
    };
    let Some((namespace, rest)) = end.and_then(|end| rest.split_at_checked(end)) else {
        return false;
    };
    let own = settings::namespace(service);
    let is_there =
        if own.is_unset() { namespace == "default" } else { found.may_be(namespace, &own) };
    is_there && (starts_with_svc(rest) || is_short_host(&Occurrence { after: rest, ..*found }))
}

/// The host of a URL, `NAME:PORT`, or the whole of a variable such as `DB_HOST`.
fn is_short_host(found: &Occurrence) -> bool {
    let Occurrence { field, before, after } = found;
    if !["env", "args", "command", "data", "stringData"].iter().any(|key| is_under(field, key)) {
        return false;
    }
    let is_user = after.split(['/', ' ', ',']).next().is_some_and(|rest| rest.contains('@'));
    let starts_host = before.ends_with("://") && !is_user || before.ends_with('@');
    let is_in_url = starts_host && !after.starts_with('.');
    let port = after.strip_prefix(':').and_then(|rest| rest.split([',', ' ', '/']).next());
    let has_port = port.is_some_and(|port| port.parse::<u16>().is_ok())
        && (before.is_empty() || before.ends_with(['=', ',']));
    let variable = match key_above(field, 0) {
        "value" => field.parent().key("name").coerced_text().unwrap_or_default(),
        key => key.to_owned(),
    };
    let variable = variable.to_ascii_lowercase();
    let is_host = ["host", "hostname", "addr", "address"].iter().any(|end| variable.ends_with(end));
    is_in_url || has_port && !variable.contains("image") || found.is_whole() && is_host
}

/// Pulumi's schema makes the versions of a kind aliases of each other.
pub(super) fn unversioned_type(token: &str) -> Option<String> {
    let (group, rest) = token.strip_prefix("kubernetes:")?.split_once('/')?;
    let (_, kind) = rest.rsplit_once(':').filter(|_| !group.starts_with("helm"))?;
    Some(format!("kubernetes:{group}:{kind}").to_ascii_lowercase())
}
