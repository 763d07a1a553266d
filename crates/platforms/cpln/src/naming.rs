//! Where a Control Plane object is used by its name.

use stackform_model::{
    catalog::Referent,
    links::{Occurrence, type_name},
    program::Field,
};

use super::link::{kind_of, lives_in_gvc, share_gvc};

const INTERNAL_DOMAIN: &str = ".cpln.local";

pub(super) fn is_link(found: &Occurrence, target: &Field) -> bool {
    let kind = kind_of(type_name(target));
    if found.is_whole() {
        is_bare_name(found.field, target, &kind)
    } else {
        is_in_link(found, target, &kind) || is_in_host(found, target, &kind)
    }
}

fn is_bare_name(field: &Field, target: &Field, kind: &str) -> bool {
    let inputs = field.inputs();
    let is_target = field.parent().path() == inputs.key("targetLinks").path();
    // An environment variable takes a secret's URI, and any other word there is only text.
    let is_meant = |referent: &Referent| {
        target.owner().is(&referent.token) && matches!(&*referent.output, "name" | "selfLink")
    };
    let takes_it = match is_target {
        true => inputs.key("targetKind").text() == Some(kind),
        false => field.hint().refers.iter().any(is_meant),
    };
    takes_it && is_in_reach(field, target)
}

/// A name without a GVC is looked for in the GVC of the resource that gives it.
fn is_in_reach(field: &Field, target: &Field) -> bool {
    !share_gvc(&field.inputs(), target).is_false()
}

/// `cpln://KIND/NAME`, `//KIND/NAME`, `/org/ORG/KIND/NAME`, or `gvc/GVC/` before the kind.
fn is_in_link(found: &Occurrence, target: &Field, kind: &str) -> bool {
    let mut steps = found.before.rsplit('/');
    // Only a secret's name is followed by a dot and a key. In a domain's, the name goes on.
    let goes_on = found.after.starts_with('.') && !found.before.ends_with("cpln://secret/");
    if steps.next() != Some("") || steps.next() != Some(kind) || goes_on {
        return false;
    }
    match (steps.next(), steps.next()) {
        (Some(""), Some(scheme)) => {
            (!scheme.ends_with(':') || scheme.ends_with("cpln:"))
                && is_in_reach(found.field, target)
        }
        (Some(gvc), Some("gvc")) => lives_in_gvc(kind) && found.may_be(gvc, &target.key("gvc")),
        (_, parent) => parent == Some("org"),
    }
}

/// `WORKLOAD.GVC.cpln.local`
fn is_in_host(found: &Occurrence, target: &Field, kind: &str) -> bool {
    /// Longer than any GVC's name or a reference to it.
    const LONGEST: usize = 200;
    let Some(rest) = found.after.strip_prefix('.') else { return false };
    match kind {
        "gvc" => found.before.ends_with('.') && found.after.starts_with(INTERNAL_DOMAIN),
        "workload" => {
            let near = rest.get(..LONGEST).unwrap_or(rest);
            let gvc = near.split_once(INTERNAL_DOMAIN).map(|(gvc, _)| gvc);
            gvc.is_some_and(|gvc| !gvc.contains(' ') && found.may_be(gvc, &target.key("gvc")))
        }
        _ => false,
    }
}
