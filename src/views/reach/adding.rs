//! The dialog for a new rule. It says what each pasted row comes to, and what traffic will change.

use stackform_core::{
    insight::reach::{Direction, RowStatus, RulePlan, RuleRequest},
    words::count as counted,
};
use stackform_ui::{Dialog, prelude::*};

use super::{Reach, audit, choice, picture::focus_add, small_print, text_box};
use crate::views::parts::{badge, notice, segments, table};

/// How many changes of traffic are shown before they are made.
const PREVIEWED: usize = 12;

pub(super) fn dialog(
    reach: Reach,
    direction: Direction,
    open: RwSignal<Option<Direction>>,
) -> AnyView {
    let is_inbound = direction == Direction::Inbound;
    let about =
        reach.with_chosen(|network, node| (node.title.clone(), network.options(node, direction)));
    let (name, options) = about.unwrap_or_default();
    let [peers, named_peer, labels, ports] = [(); 4].map(|()| RwSignal::new(String::new()));
    // Where rules have ports of their own, the wide one may be for something else, such as DNS.
    let is_usual = options.wide.len() == 1 && options.fixed_ports.is_some();
    let (action, replaced) = (RwSignal::new(0), RwSignal::new(is_usual.then_some(0)));
    // A workload alone is an addition: only addresses narrow what is open to every address.
    let is_replacing = Memo::new(move |_| {
        replaced.get().is_some() && action.get() == 0 && !peers.read().trim().is_empty()
    });
    let plan = Memo::new(move |_| {
        let request = RuleRequest {
            blocks_traffic: action.get() == 1,
            peers: peers.get(),
            named_peer: named_peer.get(),
            labels: labels.get(),
            ports: ports.get(),
            replaces_wide: is_replacing.get(),
            wide: replaced.get().unwrap_or(0),
        };
        reach.with_chosen(|network, node| network.plan(node, direction, &request))
    });
    let edits = move || plan.read().as_ref()?.edits.clone().ok().filter(|edits| !edits.is_empty());
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let Some(edits) = edits() else { return };
        let rows = plan.get().map(|plan| plan.rows).unwrap_or_default();
        let done = match rows.iter().filter(|row| row.status != RowStatus::Added).count() {
            0 => "Added.".to_owned(),
            left_out => format!("Added, with {} left out.", counted(left_out, "row")),
        };
        open.set(None);
        reach.commands.attempt(&edits, done);
        focus_add(reach, is_inbound);
    };
    let (label, example) = match options.takes_hosts {
        true => ("Addresses, CIDR blocks or hostnames", "api.example.com\n203.0.113.0/24"),
        false => ("Addresses or CIDR blocks", "203.0.113.0/24\n2001:db8::/32"),
    };
    let named_peers = options.named_peers;
    let named_peers = Memo::new(move |_| {
        let named = named_peers.iter().map(|label| (label.clone(), label.clone()));
        [(String::new(), "None".into())].into_iter().chain(named).collect()
    });
    let has_wide = !options.wide.is_empty();
    let places = options.wide.into_iter().enumerate();
    let places = places.map(|(position, wide)| (Some(position), format!("In place of {wide}")));
    let radio = move |(place, label): (Option<usize>, String)| {
        view! {
            <label class="reach-check">
                <input type="radio" name="replaced" prop:checked=move || replaced.get() == place on:change=move |_| replaced.set(place) />
                {label}
            </label>
        }
    };
    let radios =
        [(None, "Keep all".to_owned())].into_iter().chain(places).map(radio).collect_view();
    let replacing = has_wide.then(|| {
        view! { <div role="radiogroup" aria-label="Entries that are open to every address" hidden=move || action.get() == 1>{radios}</div> }
    });
    let port_box = move || match options.fixed_ports {
        Some(why) => small_print(why.into()),
        None if is_replacing.get() => {
            small_print("They keep the ports of the entry that they replace.".into())
        }
        None => {
            labelled("Ports", text_box("Ports", "All, or like 443, 8000-8100, udp 53", None, ports))
        }
    };
    let title = format!("Add a {} of {name}", if is_inbound { "source" } else { "destination" });
    view! {
        <Dialog title on_close=move || open.set(None)>
            <form class="reach-adding" on:submit=submit>
                <div class="dialog-body">
                    {options.can_block.then(|| segments("Action", &["Allow", "Block"], action))}
                    <label class="reach-field">
                        <span>{label}</span>
                        <textarea
                            class="input mono"
                            rows="4"
                            spellcheck="false"
                            autocapitalize="off"
                            data-autofocus
                            aria-describedby="reach-summary"
                            placeholder=example
                            on:input=move |event| peers.set(event_target_value(&event))
                        />
                    </label>
                    {replacing}
                    {labelled("From the design", choice("From the design", named_peers, named_peer.into(), Callback::new(move |own| named_peer.set(own))))}
                    {options.labels_caption.map(|caption| labelled(caption, text_box(caption, "Like app=web, tier=front", None, labels)))}
                    {port_box}
                    <p class="reach-remark" id="reach-summary" role="status">{move || plan.read().as_ref().map(summary)}</p>
                    {move || plan.get().map(outcome)}
                </div>
                <div class="dialog-actions">
                    <button type="button" class="button" on:click=move |_| open.set(None)>"Cancel"</button>
                    <button type="submit" class="button primary" disabled=move || edits().is_none()>"Add"</button>
                </div>
            </form>
        </Dialog>
    }
}

fn labelled(label: &'static str, control: AnyView) -> AnyView {
    view! { <label class="reach-field"><span>{label}</span>{control}</label> }
}

fn summary(plan: &RulePlan) -> String {
    let count = |status| plan.rows.iter().filter(|row| row.status == status).count();
    let counts = [
        (RowStatus::Added, "to add"),
        (RowStatus::Needless, "not needed"),
        (RowStatus::Refused, "refused"),
    ];
    let parts = counts.into_iter().filter(|(status, _)| count(*status) > 0);
    parts.map(|(status, text)| format!("{} {text}", count(status))).collect::<Vec<_>>().join(", ")
}

fn outcome(plan: RulePlan) -> AnyView {
    let marked = plan.rows.into_iter().filter(|row| !row.remark.is_empty()).map(|row| {
        let (tone, status) = match row.status {
            RowStatus::Added => ("success", "added"),
            RowStatus::Needless => ("warning", "not needed"),
            RowStatus::Refused => ("error", "refused"),
        };
        let cells = [row.line.to_string(), row.text].map(IntoAny::into_any);
        cells.into_iter().chain([badge(tone, status.into()), row.remark.into_any()]).collect()
    });
    let marked: Vec<_> = marked.collect();
    let mut parts = Vec::new();
    let has_edits = plan.edits.as_ref().is_ok_and(|edits| !edits.is_empty());
    parts.extend(
        plan.edits
            .err()
            .into_iter()
            .chain(plan.errors)
            .map(|text| notice("error", text.into_any()).attr("role", "alert").into_any()),
    );
    if let Some(shown) = plan.changes.chunks(PREVIEWED).next() {
        parts.push(view! { <h3>"What this changes"</h3> });
        parts.push(audit::changed("What this changes", shown));
        let more = plan.changes.len() - shown.len();
        parts.extend((more > 0).then(|| small_print(format!("And {more} more."))));
    } else if has_edits {
        parts.push(notice(
            "info",
            "This changes no traffic: other rules decide it all, or no port is served.".into_any(),
        ));
    }
    if !marked.is_empty() {
        parts.push(table("Marked rows".into(), &["Line", "Entry", "Result", "Why"], marked));
    }
    parts.into_any()
}
