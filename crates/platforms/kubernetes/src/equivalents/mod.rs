//! Kubernetes' other ways to say what a policy limits.

mod companions;
mod implied;
mod meanings;
mod paths;
mod stand_ins;

use stackform_model::{catalog::Hint, names::unqualified, program::Field};
use stackform_policy::equivalents::{
    EquivalentPath, Equivalents, Meaning, Member, StandIn, Tie, keys_of,
};
use stackform_yaml::Value;

use crate::{NETWORK_POLICY, naming, workloads};

pub(super) struct Kubernetes;

const EVERY_PORT: &str = "1-65535";

impl Equivalents for Kubernetes {
    fn applies_manifests(&self, key: &str) -> bool {
        const APPLIERS: [&str; 5] = [
            "kubernetes:yaml",
            "kubernetes:helm.sh",
            "kubernetes:kustomize",
            "kubernetes:apiextensions.k8s.io:customresource",
            "kubernetes:apiextensions:customresource",
        ];
        APPLIERS.iter().any(|applier| key.starts_with(applier))
    }

    fn kind_of_variant<'n>(&self, name: &'n str) -> Option<&'n str> {
        Some(name.strip_suffix("patch").or(name.strip_suffix("list")).unwrap_or(name))
    }

    fn group(&self, key: &str) -> Vec<Member> {
        if key == "kubernetes:pods" { paths::pods() } else { Vec::new() }
    }

    fn ignores(&self, token: &str, path: &str) -> bool {
        path == "metadata.namespace"
            && naming::is_cluster_wide(unqualified(token).trim_end_matches("Patch"))
    }

    fn companion_types(&self, token: &str) -> Vec<(&'static str, &'static str)> {
        companions::types(token)
    }

    fn companions<'a>(&self, inputs: &Field<'a>) -> Vec<Tie<'a>> {
        companions::of(inputs)
    }

    fn meaning(&self, names: &str, hint: &Hint) -> Meaning {
        meanings::meaning(names, hint)
    }

    fn aliases(&self) -> &'static [(&'static str, &'static str)] {
        paths::ALIASES
    }

    fn paths_in_other_types(&self, token: &str, path: &str) -> Vec<(&'static str, EquivalentPath)> {
        paths::paths_in_other_types(token, path)
    }

    fn equivalent_paths(&self, path: &str) -> Vec<EquivalentPath> {
        paths::equivalent_paths(path)
    }

    fn deciders(&self) -> &'static [(&'static str, &'static str)] {
        &[("ports[*].port", "ports[*].endPort"), ("ipBlock.cidr", "ipBlock.except")]
    }

    fn stand_ins<'a>(&self, field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
        stand_ins::stand_ins(field)
    }

    fn implied(&self, field: &Field) -> Option<Value> {
        implied::implied(field)
    }

    fn exceptions<'a>(&self, field: &Field<'a>) -> Option<Field<'a>> {
        keys_of(field).ends_with(&["ipBlock", "cidr"]).then(|| field.field("../except"))
    }

    /// Any two selectors in a namespace may match one pod.
    fn sum_key(&self, inputs: &Field) -> Option<String> {
        inputs.owner().is(NETWORK_POLICY).then(|| workloads::namespace_key(inputs))
    }

    /// A privileged container has every capability.
    fn widened_by<'a>(&self, list: &Field<'a>) -> Option<Field<'a>> {
        let [.., "capabilities", "add"] = keys_of(list)[..] else { return None };
        let privileged = list.parent().parent().each("privileged").pop();
        privileged.filter(|privileged| privileged.bool() != Some(false))
    }

    fn brought_by<'a>(&self, field: &Field<'a>) -> Option<Field<'a>> {
        self.widened_by(field)
    }
}

fn limit_beside<'a>(request: &Field<'a>, name: &str) -> Field<'a> {
    request.parent().parent().key("limits").key(name)
}
