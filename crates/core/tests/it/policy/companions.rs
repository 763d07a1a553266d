//! Resources that another must have beside it.

use stackform_core::Design;

use super::{assert_faults, assert_outcomes, edited, in_stacks, messages, service, under};
use crate::harness::open;

const BUDGET: &str = "kubernetes:policy/v1:PodDisruptionBudget";
const SCALER: &str = "kubernetes:autoscaling/*:HorizontalPodAutoscaler";

fn needing(needs: &str, keys: &str) -> String {
    format!(
        "version: 1\ncompanions: [{{type: 'kubernetes:apps/v1:Deployment', needs: '{needs}', {keys}}}]"
    )
}

fn with_budget() -> Design {
    let properties = "metadata: {namespace: shop}, spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}";
    edited(&service(), &format!("resources.b: {{type: '{BUDGET}', properties: {{{properties}}}}}"))
}

#[test]
fn a_budget_counts_only_if_it_certainly_selects_the_pods() {
    const LACKS: &str = "companion web";
    assert_outcomes(
        &under(&needing(BUDGET, ""), &with_budget()),
        &[
            ("", ""),
            ("resources.b: null", LACKS),
            ("resources.b.properties.spec.selector: {}", ""),
            ("resources.b.properties.spec.selector: null", LACKS),
            (
                "resources.b.properties.spec.selector.matchLabels: '${web.spec.selector.matchLabels}'",
                "",
            ),
            (
                "resources.b.properties.spec.selector: {matchExpressions: [{key: app, operator: Exists}]}",
                "",
            ),
            ("resources.b.properties.spec.selector.matchLabels.app: other", LACKS),
            ("resources.b.properties.spec.selector.matchLabels.tier: front", LACKS),
            ("resources.b.properties.spec.selector.matchLabels: {'<<': {app: other}}", LACKS),
            (
                "resources.b.properties.spec.selector.matchLabels.app: '${app}', config.app.default: web",
                LACKS,
            ),
            ("resources.b.properties.spec.selector: '${shop.status}'", LACKS),
            ("resources.b.properties.metadata.namespace: other", LACKS),
            (
                "resources.b.options.provider: '${p}', resources.p.type: 'pulumi:providers:kubernetes'",
                LACKS,
            ),
            ("resources.b.get.id: b", LACKS),
            ("resources.b.options.ignoreChanges: [spec.maxUnavailable]", ""),
            ("resources.b.options.ignoreChanges: [spec]", LACKS),
            ("resources.web.options.ignoreChanges: [spec.template.metadata.labels.app]", LACKS),
            (&format!("resources.p.type: '{BUDGET}Patch'"), "type p"),
            ("resources.p.type: 'kubernetes:apps/v1:DeploymentPatch'", "type p"),
            ("resources.p.type: 'kubernetes:yaml/v2:ConfigGroup'", "type p"),
        ],
    );
}

#[test]
fn an_autoscaler_counts_only_if_it_scales_that_workload() {
    let design = under(&needing(SCALER, "reason: Load varies."), &service());
    let target = "resources.web-autoscaler.properties.spec.scaleTargetRef";
    assert_outcomes(
        &design,
        &[
            ("", ""),
            (&format!("{target}.name: web"), ""),
            ("resources.web.properties.metadata.name: null", ""),
            (
                "resources.web-autoscaler.type: 'kubernetes:autoscaling/v1:HorizontalPodAutoscaler'",
                "",
            ),
            (&format!("{target}.name: other"), "companion web"),
            (&format!("{target}.kind: StatefulSet"), "companion web"),
            (&format!("{target}.apiVersion: example.com/v1"), "companion web"),
            ("resources.web-autoscaler.properties.metadata.namespace: other", "companion web"),
        ],
    );
    assert_eq!(
        messages(&edited(&design, "resources.web-autoscaler: null")),
        [
            "error: \"web\" needs its own HorizontalPodAutoscaler. Add one in the same namespace with \
            this workload as its target. Load varies."
        ]
    );
}

#[test]
fn each_stack_needs_the_tie_by_its_own_values() {
    let changes =
        "resources.b.properties.spec.selector.matchLabels.app: '${app}', config.app.default: web";
    let design = edited(&under(&needing(BUDGET, ""), &with_budget()), changes);
    let other = "config: {kubernetes-service:app: other}";
    assert_eq!(in_stacks(&design, &[("dev", "{}"), ("prod", "{}")]), [""; 0]);
    assert_eq!(in_stacks(&design, &[("dev", "{}"), ("prod", other)]), ["prod policy/companion"]);

    let design = under(&needing(BUDGET, "stacks: [prod]"), &service());
    assert_eq!(in_stacks(&design, &[("dev", "{}"), ("prod", "{}")]), ["prod policy/companion"]);
    assert_eq!(in_stacks(&design, &[("dev", "{}")]), ["- policy/companion"]);
}

#[test]
fn any_two_types_are_tied_by_a_link_that_is_one_reference() {
    let policy = "version: 1\ncompanions: [{type: 'aws:s3:Bucket', needs: 'aws:s3:BucketPublicAccessBlock', link: bucket}]";
    let design = open(
        "name: a\nruntime: yaml\nresources:\n  files: {type: 'aws:s3:Bucket', properties: {bucket: ours, tags: {a: b}}}\n  \
        block: {type: 'aws:s3:BucketPublicAccessBlock', properties: {bucket: '${files.id}'}}\n",
    );
    assert_outcomes(
        &under(policy, &design),
        &[
            ("", ""),
            ("resources.block.properties.bucket: '${files.bucket}'", ""),
            ("resources.block: null", "companion files"),
            ("resources.more.type: 'aws:s3:Bucket'", "companion more"),
            ("resources.block.properties.bucket: '${files.id}-logs'", "companion files"),
            ("resources.block.properties.bucket: '${files.tags.a}'", "companion files"),
            (
                "resources.block.properties.bucket: b, resources.block.options.dependsOn: ['${files}']",
                "companion files",
            ),
            ("resources.block.type: 'aws:s3:BucketPolicy'", "companion files"),
            ("resources.block.options.ignoreChanges: [bucket]", "companion files"),
        ],
    );
}

#[test]
fn a_pair_that_nothing_could_tie_is_refused() {
    assert_faults(&[
        ("companions: [{type: 'cpln:Gvc'}]", "Line 2: An entry of \"companions\" needs a type"),
        ("companions: [{type: 'cpln:Gvc', needs: 'cpln:Identity'}]", "Give \"link\""),
        (
            "companions: [{type: 'cpln:Gvc', needs: 'cpln:Identity', link: gcv}]",
            "Did you mean \"gvc\"?",
        ),
        ("companions: [{type: 'cpln:Gvc', needs: 'cpln:*', link: gvc}]", "is one type"),
        (
            &format!("companions: [{{type: 'kubernetes:pods', needs: '{SCALER}'}}]"),
            "does not know what ties",
        ),
    ]);
}
