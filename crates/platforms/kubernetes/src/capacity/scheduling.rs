//! Whether the scheduler may put a pod on a pool's nodes: selectors, required affinity and taints.

use stackform_insight::{
    capacity::Scheduling,
    clusters::{Pool, Taint},
    finding::{Reason, Reasons},
};
use stackform_model::program::Field;

use crate::{labels, places::texts};

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";

/// Kubernetes sets more labels in these domains than a pool's fields show.
const RESERVED_DOMAINS: [&str; 2] = ["kubernetes.io", "k8s.io"];

enum Label<'p> {
    Is(&'p str),
    Missing,
    Unknown,
}

pub(super) fn on(pool: &Pool, pod: &Field, wants_gpus: bool) -> Scheduling {
    let selector = pod.key("nodeSelector");
    let mut tests = Vec::new();
    if selector.count().is_none() {
        tests.push((None, selector.clone(), "the node selector".to_owned()));
    }
    for entry in selector.children() {
        let key = entry.key_text();
        let holds = key.as_ref().and_then(|key| is_among(pool, key, std::slice::from_ref(&entry)));
        tests.push((
            holds,
            entry,
            format!("the node selector on {}", key.as_deref().unwrap_or("a label")),
        ));
    }
    let terms = pod.field("affinity.nodeAffinity").key(REQUIRED).key("nodeSelectorTerms");
    if !terms.is_absent() {
        let holds = terms
            .count()
            .and_then(|_| any(terms.children().iter().map(|term| term_holds(pool, term))));
        tests.push((holds, terms.clone(), "the required node affinity".to_owned()));
    }
    let (tolerations, runtime) = (pod.key("tolerations"), pod.key("runtimeClassName"));
    let conventions = pool.conventions;
    let class = conventions.runtime_classes.iter().find(|class| runtime.text() == Some(class.name));
    if let Some(class) = class {
        let holds = is_among(pool, class.key, std::slice::from_ref(&runtime));
        tests.push((holds, runtime.clone(), "the runtime class".to_owned()));
    }
    let system = pod.field("os.name");
    let may_ask = [&selector, &terms, &tolerations, &runtime].iter().any(|one| one.is_set());
    if matches!(label(pool, "kubernetes.io/os"), Label::Is("windows"))
        && !may_ask
        && system.text() != Some("windows")
    {
        tests.push((Some(false), selector.clone(), "Windows, which it does not ask for".into()));
    }
    for taint in &pool.taints {
        let own = tolerations.children().into_iter().map(|one| tolerates(&one, taint));
        let holds = match tolerations.count().and_then(|_| any(own)) {
            _ if taint.key == conventions.gpu_taint && wants_gpus => Some(true),
            _ if class.is_some_and(|class| class.key == taint.key) => Some(true),
            Some(false)
                if conventions.selectable_taints.contains(&taint.key.as_str())
                    && (selector.key(&taint.key).is_set() || terms.is_set()) =>
            {
                None
            }
            holds => holds,
        };
        tests.push((
            holds,
            tolerations.clone(),
            format!("the taint {}={}", taint.key, taint.value),
        ));
    }
    if let Some((_, field, what)) = tests.iter().find(|(holds, ..)| *holds == Some(false)) {
        return Scheduling::No(Reason::at(field, format!("ruled out by {what}")));
    }
    if let Some((_, field, what)) = tests.iter().find(|(holds, ..)| holds.is_none()) {
        let text = format!("the design does not settle {what}");
        return Scheduling::Unknown(Reason::unknown(field.written_path(), text));
    }
    match &pool.unknown_labels {
        Some(reason) => Scheduling::Unknown(Reason::clone(reason)),
        None => Scheduling::Yes,
    }
}

/// True if one is, and false only if all are known to be.
fn any(tests: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let tests: Vec<_> = tests.collect();
    if tests.contains(&Some(true)) { Some(true) } else { (!tests.contains(&None)).then_some(false) }
}

fn label<'p>(pool: &'p Pool, key: &str) -> Label<'p> {
    let domain = key.split_once('/').map_or("", |(domain, _)| domain);
    match pool.labels.iter().find(|(own, _)| own == key) {
        Some((_, Some(value)))
            if value.is_empty() && !domain.is_empty() && is_reserved(pool, domain) =>
        {
            Label::Missing
        }
        Some((_, Some(value))) => Label::Is(value),
        None if pool.unknown_labels.is_none() && !is_reserved(pool, domain) => Label::Missing,
        _ => Label::Unknown,
    }
}

fn is_reserved(pool: &Pool, domain: &str) -> bool {
    RESERVED_DOMAINS
        .iter()
        .chain(pool.conventions.label_domains)
        .any(|known| domain.ends_with(known))
}

fn is_among(pool: &Pool, key: &str, values: &[Field]) -> Option<bool> {
    any(values.iter().map(|value| {
        // A generated name is unknown, but a reference to it still says which pool is meant.
        let meant = value
            .targets()
            .into_iter()
            .next()
            .filter(|_| key == pool.conventions.pool_label && value.is_unknown());
        match (meant, label(pool, key)) {
            (Some((meant, _)), _) if meant.owner().path == pool.row.path => Some(true),
            (Some((meant, _)), _) if (pool.conventions.is_pool)(&meant) => Some(false),
            (_, Label::Is(own)) => value.coerced_text().map(|wanted| wanted == own),
            (_, Label::Missing) => Some(false),
            (_, Label::Unknown) => None,
        }
    }))
}

fn term_holds(pool: &Pool, term: &Field) -> Option<bool> {
    let tests = term.key("matchExpressions");
    let names_nodes = (term.key("matchFields").count() != Some(0)).then_some(None);
    if tests.count()? == 0 && names_nodes.is_none() {
        return Some(false);
    }
    let fails =
        tests.children().into_iter().map(|test| expression_holds(pool, &test).map(|holds| !holds));
    any(fails.chain(names_nodes)).map(|fails| !fails)
}

fn expression_holds(pool: &Pool, test: &Field) -> Option<bool> {
    let (key, values) = (test.key("key").coerced_text()?, test.key("values"));
    let is_in = || values.count().and_then(|_| is_among(pool, &key, &values.children()));
    let whole = |text: &str| text.parse::<i64>().ok();
    match (test.key("operator").text()?, label(pool, &key)) {
        ("In", _) => is_in(),
        ("NotIn", _) => is_in().map(|is| !is),
        (_, Label::Unknown) => None,
        ("DoesNotExist", own) => Some(matches!(own, Label::Missing)),
        (_, Label::Missing) => Some(false),
        ("Exists", _) => Some(true),
        ("Gt", Label::Is(own)) => Some(whole(own)? > whole(&values.item(0).coerced_text()?)?),
        ("Lt", Label::Is(own)) => Some(whole(own)? < whole(&values.item(0).coerced_text()?)?),
        _ => None,
    }
}

/// k8s.io/api, core/v1/toleration.go.
fn tolerates(toleration: &Field, taint: &Taint) -> Option<bool> {
    let text = |key| {
        let field = toleration.key(key);
        if field.is_absent() { Some(String::new()) } else { field.coerced_text() }
    };
    let agrees = |key, own: &str| text(key).map(|text| text.is_empty() || text == own);
    let is_meant = agrees("key", &taint.key)? && agrees("effect", taint.effect)?;
    Some(is_meant && (text("operator")? == "Exists" || text("value")? == taint.value))
}

/// The field that keeps two of these pods off one node, if one does.
pub(super) fn apart(pod: &Field) -> Option<Reason> {
    let mut ports = pod.each("containers[].ports[].hostPort");
    if pod.key("hostNetwork").bool() == Some(true) {
        ports.extend(pod.each("containers[].ports[].containerPort"));
    }
    let port = ports.into_iter().find(|port| port.int() != Some(0));
    let (field, cause) = match port {
        Some(port) => (port, "A port of the node"),
        None => {
            (repulsions(pod).into_iter().find(|term| repels_its_own(pod, term))?, "Anti-affinity")
        }
    };
    let text = format!("{cause}: one pod on each node");
    Some(Reason::new(field.written_path(), text))
}

fn repulsions<'a>(pod: &Field<'a>) -> Vec<Field<'a>> {
    pod.field("affinity.podAntiAffinity").key(REQUIRED).children()
}

fn repels_its_own(pod: &Field, term: &Field) -> bool {
    let selector = term.key("labelSelector");
    term.key("topologyKey").text() == Some("kubernetes.io/hostname")
        && selector.is_set()
        && !labels::misses(&selector, &pod.parent().field("metadata.labels"))
}

/// Rules about other pods depend on where those happen to be.
pub(super) fn note_what_is_left_out(pod: &Field, because: &mut Reasons) {
    let spread = pod.key("topologySpreadConstraints");
    let is_strict = texts(&spread, "whenUnsatisfiable")
        .is_none_or(|all| all.iter().any(|one| one == "DoNotSchedule"));
    let mut rules = pod.field("affinity.podAffinity").key(REQUIRED).children();
    rules.extend(repulsions(pod).into_iter().filter(|term| !repels_its_own(pod, term)));
    rules.extend(is_strict.then_some(spread));
    if let Some(rule) = rules.first().filter(|rule| rule.is_set()) {
        because.unknown(
            rule,
            "A rule about other pods may leave less room, and is not counted".into(),
        );
    }
}
