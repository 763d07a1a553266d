//! Bringing a rule in gently: severities and waivers. Also how a breach is worded.

use stackform_core::{Design, export, policy::dated, program::Scope};

use super::{
    API, assert_faults, breaches, edited, fault, in_stacks, messages, policy, under, workload,
};
use crate::harness::{findings, path};

const HOME: &str = "id: home, path: gvc, equals: team-b, reason: One each.";
const BREACH: &str = "GVC must be \"team-b\". One each.";

fn waiving(policy: &str, keys: &str) -> String {
    format!("{policy}waivers: [{{{keys}, until: 2027-03-31, reason: Moving in March.}}]\n")
}

fn on(day: &str, policy: &str, design: &Design) -> Design {
    under(&dated(policy, &day.parse().unwrap()), design)
}

fn locks_gvc(design: &Design) -> bool {
    Scope::new(design.program()).field(&path(&format!("{API}.gvc"))).policy().is_locked()
}

#[test]
fn a_warning_stops_nothing_and_locks_nothing() {
    let design = under(&policy(&format!("{HOME}, severity: warning")), &workload(""));
    assert_eq!(messages(&design), [format!("warning: {BREACH}")]);
    assert!(!locks_gvc(&design) && export::project(&design, export::Target::Yaml).is_ok());
    assert_eq!(design.with_presets().text(), design.text());
    let evading =
        "resources.api.options.ignoreChanges: [gvc], resources.a.type: 'cpln:HelmRelease'";
    let evading = edited(&design, evading);
    assert_eq!((messages(&evading).len(), breaches(&evading).len()), (3, 0));
}

#[test]
fn a_warning_does_not_hide_an_error_for_the_same_cause() {
    let entries = "path: gvc, equals: a, severity: warning\npath: gvc, pattern: a";
    let changes = "{gvc: '${g}', /config.g.default: a, /resources.api.options.ignoreChanges: [gvc], \
        /resources.a.type: 'cpln:HelmRelease'}";
    let found = breaches(&under(&policy(entries), &workload(changes)));
    assert_eq!(found.len(), 3, "{found:?}");
}

#[test]
fn a_waiver_holds_to_the_end_of_its_last_day_and_never_without_a_date() {
    let policy = waiving(&policy(HOME), "entry: home, project: shop");
    let waived = on("2027-03-31", &policy, &workload(""));
    assert_eq!(
        messages(&waived),
        [format!("info: {BREACH} Waived until 2027-03-31: Moving in March.")]
    );
    assert!(!locks_gvc(&waived) && export::project(&waived, export::Target::Yaml).is_ok());
    let expired = on("2027-04-01", &policy, &workload(""));
    assert_eq!(
        messages(&expired),
        [format!("error: {BREACH} Its waiver expired after 2027-03-31.")]
    );
    let undated = under(&policy, &workload(""));
    assert!(messages(&undated)[0].ends_with("as today's date was not given."));
    assert!(breaches(&undated).len() == 1 && locks_gvc(&undated) && locks_gvc(&expired));
}

#[test]
fn a_policy_cannot_bring_its_own_date() {
    let (early, late) = ("2020-01-01".parse().unwrap(), "2030-01-01".parse().unwrap());
    assert_ne!(fault(&dated(&dated(&policy(HOME), &early), &late)), "none");
    assert!(fault(r#"{"today":"soon","policy":"version: 1"}"#).contains("date cannot be read"));
}

#[test]
fn a_waiver_is_only_for_its_entry_project_resources_and_stacks() {
    let entries = policy(&format!("{HOME}\npath: description, forbidden: true"));
    let judged = |keys: &str, changes| {
        on("2027-01-01", &waiving(&entries, &format!("entry: home, {keys}")), &workload(changes))
    };
    assert_eq!(breaches(&judged("project: shop, resources: [api]", "")), [""; 0]);
    assert_eq!(breaches(&judged("project: shop", "description: a")), ["forbidden description"]);
    assert_eq!(breaches(&judged("project: other", "")), ["value gvc"]);
    assert_eq!(breaches(&judged("project: shop, resources: [web]", "")), ["value gvc"]);
    assert_eq!(breaches(&edited(&judged("project: shop", ""), "name: other")), ["value gvc"]);
    let in_dev = judged("project: shop, stacks: [dev]", "");
    assert_eq!(in_stacks(&in_dev, &[("dev", "{}"), ("prod", "{}")]), ["prod policy/value"]);
    assert_eq!(in_stacks(&in_dev, &[("dev", "{}")]), [""; 0]);
    assert_eq!(in_stacks(&in_dev, &[]), ["- policy/value"]);
}

#[test]
fn a_raised_rule_and_a_type_can_be_waived() {
    let latest = workload("'containers[0].image': 'nginx:latest'");
    let policy = waiving(
        "version: 1\nrules: {cpln/image-latest: error}\n",
        "rule: cpln/image-latest, project: shop",
    );
    let finding = |day| {
        findings(&on(day, &policy, &latest))
            .into_iter()
            .find(|one| one.contains("image-latest"))
            .unwrap()
    };
    let (waived, expired) = (finding("2027-01-01"), finding("2028-01-01"));
    assert!(waived.starts_with("warning") && waived.ends_with("Moving in March."), "{waived}");
    assert!(expired.starts_with("error") && expired.contains("waiver expired"), "{expired}");

    let policy = waiving("version: 1\ntypes: [cpln:Gvc]\n", "type: 'cpln:Workload', project: shop");
    let more = workload("/resources.a.type: 'cpln:Secret'");
    assert_eq!(breaches(&on("2027-01-01", &policy, &more)), ["type resources.a.type"]);
    assert_eq!(breaches(&on("2028-01-01", &policy, &more)).len(), 2);
}

#[test]
fn a_wrong_severity_or_waiver_is_refused() {
    let entry = format!("fields: [{{type: 'cpln:Workload', {HOME}}}]");
    let waiver = |keys: &str| format!("{entry}\nwaivers: [{{{keys}}}]");
    let whole = "project: a, until: 2027-03-31, reason: b";
    assert_faults(&[
        (&entry.replace("id: home", "severity: off"), "error, warning or info"),
        (
            &format!(
                "{entry}\ncompanions: [{{id: home, type: 'cpln:Gvc', needs: 'cpln:Identity', link: gvc}}]"
            ),
            "Line 3: Another entry has the id",
        ),
        (&waiver("entry: home, project: a, reason: b"), "Line 3: A waiver needs \"until\""),
        (&waiver("entry: home, project: a, until: 2027-03-31"), "needs \"reason\""),
        (&waiver("entry: home, reason: b, until: 2027-03-31"), "needs \"project\""),
        (&waiver("entry: home, project: a, until: 2027-03-31, reason: ' '"), "cannot be empty"),
        (&waiver("entry: home, project: a, until: 2027-02-29, reason: b"), "year-month-day"),
        (&waiver("entry: home, project: a, until: never, reason: b"), "year-month-day"),
        (&waiver(&format!("entry: home, resources: [], {whole}")), "needs a key"),
        (&waiver(whole), "needs one of"),
        (&waiver(&format!("entry: hoem, {whole}")), "Did you mean \"home\"?"),
        (&waiver(&format!("rule: pulumi/required, {whole}")), "nothing to waive"),
        (&waiver(&format!("type: '*', {whole}")), "is for one type"),
    ]);
}

#[test]
fn a_message_speaks_of_the_field_and_quotes_no_pattern() {
    let image = |pattern: &str, changes| {
        let entry = format!("path: 'containers[*].image', pattern: '{pattern}'");
        messages(&under(&policy(&entry), &workload(changes))).join("\n")
    };
    assert!(image(r"^ours\.io/", "").contains("Image must start with \"ours.io/\"."));
    for changes in [
        "",
        "containers: '${other.list}'",
        "{'containers[0].image': '1', /resources.api.options.ignoreChanges: [containers]}",
    ] {
        let message = image(r"^\d+$", changes);
        assert!(message.to_lowercase().contains("image"), "{message}");
        assert!(!message.contains(['^', '*', '\\']), "{message}");
    }
}
