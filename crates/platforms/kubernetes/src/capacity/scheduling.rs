//! Whether the scheduler may put a pod on a pool's nodes: selectors, required affinity and taints.

use stackform_insight::{
    capacity::Scheduling,
    clusters::{Pool, Taint},
    finding::{Reason, Reasons},
};
use stackform_model::{
    known::{Truth, unsettled},
    program::Field,
    selector::{Labels, Requirement, Term},
};

use crate::{
    places::texts,
    read::{self, Clause, Cursor, Pod, Selector},
};

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";

/// Kubernetes sets more labels in these domains than a pool's fields show.
const RESERVED_DOMAINS: [&str; 2] = ["kubernetes.io", "k8s.io"];

pub(super) fn on(pool: &Pool, pod: &Pod<Field>, wants_gpus: bool) -> Scheduling {
    let selector = pod.key("nodeSelector");
    let mut tests = Vec::new();
    for clause in Clause::of_labels(&selector) {
        let what = match clause.key() {
            Some(key) => format!("the node selector on {key}"),
            None => "the node selector".to_owned(),
        };
        tests.push((meets(pool, &clause), clause.field().clone(), what));
    }
    let terms = pod.field("affinity.nodeAffinity").key(REQUIRED).key("nodeSelectorTerms");
    if !terms.is_absent() {
        let holds = any(terms.items_or_self().iter().map(|term| term_holds(pool, term)));
        tests.push((holds, terms.clone(), "the required node affinity".to_owned()));
    }
    let (tolerations, runtime) = (pod.key("tolerations"), pod.key("runtimeClassName"));
    let conventions = pool.conventions;
    let class = conventions.runtime_classes.iter().find(|class| runtime.text() == Some(class.name));
    if let Some(class) = class {
        let holds = has_label(pool, class.key, class.name, &runtime);
        tests.push((holds, runtime.clone(), "the runtime class".to_owned()));
    }
    let system = pod.field("os.name");
    let may_ask = [&selector, &terms, &tolerations, &runtime].iter().any(|one| one.is_set());
    let is_windows = has_label(pool, "kubernetes.io/os", "windows", &system).is_true();
    if is_windows && !may_ask && system.text() != Some("windows") {
        let what = "Windows, which it does not ask for".into();
        tests.push((Truth::Is(false), selector.clone(), what));
    }
    for taint in &pool.taints {
        let own = tolerations.items_or_self().into_iter().map(|one| tolerates(&one, taint));
        let holds = match any(own) {
            _ if taint.key == conventions.gpu_taint && wants_gpus => Truth::Is(true),
            _ if class.is_some_and(|class| class.key == taint.key) => Truth::Is(true),
            Truth::Is(false)
                if conventions.selectable_taints.contains(&taint.key.as_str())
                    && (selector.key(&taint.key).is_set() || terms.is_set()) =>
            {
                Truth::Unknown(unsettled(&tolerations))
            }
            holds => holds,
        };
        let what = format!("the taint {}={}", taint.key, taint.value);
        tests.push((holds, tolerations.clone(), what));
    }
    if let Some((_, field, what)) = tests.iter().find(|(holds, ..)| holds.is_false()) {
        return Scheduling::No(Reason::at(field, format!("ruled out by {what}")));
    }
    if let Some((_, field, what)) = tests.iter().find(|(holds, ..)| holds.value().is_none()) {
        let text = format!("the design does not settle {what}");
        return Scheduling::Unknown(Reason::unknown(field.written_path(), text));
    }
    match &pool.unknown_labels {
        Some(reason) => Scheduling::Unknown(Reason::clone(reason)),
        None => Scheduling::Yes,
    }
}

fn any(answers: impl Iterator<Item = Truth>) -> Truth {
    answers.fold(Truth::Is(false), Truth::or)
}

/// What a pool's nodes have under one key. `asker` is the field that wants to know.
fn label(pool: &Pool, key: &str, asker: &Field) -> Labels {
    let domain = key.split_once('/').map_or("", |(domain, _)| domain);
    let mut reserved = RESERVED_DOMAINS.iter().chain(pool.conventions.label_domains);
    let is_reserved = reserved.any(|known| domain.ends_with(known));
    let listed = pool.labels.iter().find(|(own, _)| own == key).map(|(_, value)| value);
    let is_there = key == pool.conventions.pool_label || listed.is_some() && !is_reserved;
    let mut labels = Labels::default();
    match listed {
        Some(Some(value)) if value.is_empty() && is_reserved => {}
        Some(Some(value)) => labels.add(key, value.as_str().into()),
        _ if is_there => labels.add(key, Term::Opaque(pool.row.path.to_string(), unsettled(asker))),
        None if pool.unknown_labels.is_none() && !is_reserved => {}
        _ => labels.open.push(("", unsettled(asker))),
    }
    labels
}

fn has_label(pool: &Pool, key: &str, value: &str, asker: &Field) -> Truth {
    label(pool, key, asker).meets(&Requirement::is(key, value.into()))
}

fn meets(pool: &Pool, clause: &Clause<Field>) -> Truth {
    let Some(key) = clause.key() else { return Truth::Unknown(unsettled(clause.field())) };
    let labels = label(pool, &key, clause.field());
    let mut values = Vec::new();
    for value in clause.values() {
        // A generated name is unknown, but a reference to it still says which pool is meant.
        let names_pool = key == pool.conventions.pool_label && value.is_unknown();
        match value.targets().first() {
            Some((meant, _)) if names_pool && meant.owner().path == pool.row.path => {
                values.extend(labels.get(&key).cloned());
            }
            Some((meant, _)) if names_pool && (pool.conventions.is_pool)(meant) => {}
            _ => values.push(value.term()),
        }
    }
    labels.meets(&clause.requirement_on("", values))
}

/// Unlike a label selector, a term that asks for nothing matches no node
/// (k8s.io/component-helpers, scheduling/corev1/nodeaffinity).
fn term_holds(pool: &Pool, term: &Field) -> Truth {
    let expressions = term.key("matchExpressions").items_or_self();
    let node_names = term.key("matchFields");
    let mut holds = match node_names.count() {
        Some(0) => Truth::Is(!expressions.is_empty()),
        _ => Truth::Unknown(unsettled(&node_names)),
    };
    for expression in expressions {
        holds = holds.and(meets(pool, &Clause::NodeExpression(expression)));
    }
    holds
}

/// k8s.io/api, core/v1/toleration.go.
fn tolerates(toleration: &Field, taint: &Taint) -> Truth {
    let is = |key, text: &str| {
        let field = toleration.key(key);
        if field.is_absent() { text.is_empty().into() } else { field.term().same(&text.into()) }
    };
    let agrees = |key, text| is(key, "").or(is(key, text));
    let is_meant = agrees("key", &taint.key).and(agrees("effect", taint.effect));
    is_meant.and(is("operator", "Exists").or(is("value", &taint.value)))
}

/// The field that keeps two of these pods off one node, if one does.
pub(super) fn apart(pod: &Pod<Field>) -> Option<Reason> {
    let listed = pod.listed_ports();
    let mut ports: Vec<_> = listed.iter().map(|port| port.host_port()).collect();
    if pod.uses_host_network().is_true() {
        ports.extend(listed.iter().map(|port| port.number()));
    }
    let port = ports.into_iter().find(|port| !port.is_unset());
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

fn repels_its_own(pod: &Pod<Field>, term: &Field) -> bool {
    let selector = Selector::new(term.key("labelSelector"));
    term.key("topologyKey").text() == Some("kubernetes.io/hostname")
        && selector.is_set()
        && !selector.matches(&read::labels(&pod.labels())).is_false()
}

/// Rules about other pods depend on where those happen to be.
pub(super) fn note_what_is_left_out(pod: &Pod<Field>, because: &mut Reasons) {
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
