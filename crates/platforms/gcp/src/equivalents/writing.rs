//! What else happens when a policy's value is written into an absent field.

use stackform_model::program::Field;
use stackform_policy::equivalents::keys_of;

use crate::firewall;

pub(super) fn has_side_effect(field: &Field) -> bool {
    let opens_block = field.parent().is_absent();
    match keys_of(field)[..] {
        // Each of these blocks switches something on just by being there.
        [.., "autoscaling", "maxNodeCount" | "totalMaxNodeCount"]
        | ["nodePoolAutoscaling", "maxReplicas"]
        | ["masterAuthorizedNetworksConfig", "cidrBlocks"] => false,
        [.., "autoscaling" | "nodePoolAutoscaling" | "masterAuthorizedNetworksConfig", _] => {
            opens_block
        }
        // The rule has its sources already, and these would add to them.
        ["sourceRanges" | "sourceTags" | "sourceServiceAccounts"] => {
            let rule = field.inputs();
            !firewall::has_no_source(&rule) || firewall::is_ingress(&rule).is_false()
        }
        _ => false,
    }
}
