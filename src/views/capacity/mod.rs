//! How small and how big the design can get.

mod autoscaler;

use stackform_core::insight::{
    VIEWS,
    capacity::{self, Group, MEASURES, Row},
    figure::{Extent, Unit},
    finding::{Finding, Status},
};
use stackform_ui::prelude::*;

use super::{
    findings::{self, by_position},
    parts,
};

/// In a longer list, those that are fine are shown only on request.
const MAX_UNFOLDED: usize = 6;

pub fn view() -> AnyView {
    let capacity = parts::answer(|design| capacity::of(design, VIEWS));
    let checks = Memo::new(move |_| capacity.read().findings.clone());
    let autoscalers = Memo::new(move |_| capacity.read().autoscalers.clone());
    let group =
        move |position| group(Memo::new(move |_| capacity.read().groups.get(position).cloned()));
    let is_empty = move || *capacity.read() == Default::default();
    view! {
        <p class="empty" hidden=move || !is_empty()>"The design has no workload or node pool."</p>
        <Show when=move || !checks.read().is_empty()>
            {parts::section("At full scale".into(), ().into_any(), verdicts(checks))}
        </Show>
        {by_position(Signal::derive(move || capacity.read().groups.len()), Box::new(group))}
        <Show when=move || !autoscalers.read().is_empty()>{autoscaler::draw(autoscalers)}</Show>
    }
}

fn verdicts(all: Memo<Vec<Finding>>) -> AnyView {
    let is_fine = |finding: &Finding| finding.status == Status::Good;
    let folded = Memo::new(move |_| {
        let all = all.read();
        if all.len() > MAX_UNFOLDED { all.iter().filter(|one| is_fine(one)).count() } else { 0 }
    });
    let chosen = RwSignal::new(None);
    let is_open = Signal::derive(move || chosen.get() == Some(true));
    // They come gravest first, so the fine ones are the last.
    let part = move |is_rest: bool| {
        Memo::new(move |_| {
            let mut first = all.get();
            let rest = first.split_off(first.len().saturating_sub(folded.get()));
            if !is_rest {
                first
            } else if is_open.get() {
                rest
            } else {
                Vec::new()
            }
        })
    };
    let button = move || {
        let count = Some(folded.get()).filter(|count| *count > 0)?;
        Some(findings::disclosure(format!("{count} checks that pass"), is_open, chosen))
    };
    (findings::list(part(false).into()), button, findings::list(part(true).into())).into_any()
}

fn group(group: Memo<Option<Group>>) -> AnyView {
    let title = move || group.read().as_ref().map(|group| group.title.clone());
    let total = Memo::new(move |_| group.read().as_ref().map(Group::total));
    let is_limited = move || group.read().as_ref().is_some_and(|it| it.limited_total.is_some());
    let has_gpus =
        Memo::new(move |_| total.get().is_some_and(|[.., gpus]| gpus.most.exact() != Some(0.0)));
    let longest = Memo::new(move |_| {
        let group = group.read();
        group
            .iter()
            .flat_map(|group| &group.rows)
            .fold(1.0, |most, row| row.count.most.value.max(most))
    });
    let count = Signal::derive(move || group.read().as_ref().map_or(0, |group| group.rows.len()));
    let row = move |position| {
        row(
            Memo::new(move |_| group.read().as_ref()?.rows.get(position).cloned()),
            longest,
            has_gpus,
        )
    };
    view! {
        <section class="view-section">
            <header><h3>{title}</h3><span class="muted">"least – most"</span></header>
            <div class="facts sizes" role="group" tabindex="0" aria-label=title>
                <table>
                    <thead>
                        <tr>
                            <th scope="col">"Name"</th>
                            <th scope="col">{move || group.read().as_ref().map(|group| group.counts)}</th>
                            <th scope="col">"CPU cores"</th>
                            <th scope="col">"Memory"</th>
                            {move || has_gpus.get().then(|| view! { <th scope="col">"GPUs"</th> })}
                        </tr>
                    </thead>
                    <tbody>{by_position(count, Box::new(row))}</tbody>
                    <tfoot hidden=move || { count.get() < 2 }>
                        <tr>
                            <th scope="row">{move || if is_limited() { "Total, within the limits" } else { "Total" }}</th>
                            {move || total.get().map(|total| cells(total, None, has_gpus.get()))}
                        </tr>
                    </tfoot>
                </table>
            </div>
        </section>
    }
}

/// The count, with a bar if `longest` gives it a scale, and then each measure.
fn cells([count, measures @ ..]: [Extent; 4], longest: Option<f64>, has_gpus: bool) -> AnyView {
    let bar = longest.map(|longest| {
        let share = |amount: f64| format!("{:.1}%", (100.0 * amount / longest).min(100.0));
        view! {
            <svg class="extent" aria-hidden="true">
                <rect class="most" height="5" rx="2" width=share(count.most.value) />
                <rect class="least" height="5" rx="2" width=share(count.least.value) />
            </svg>
        }
    });
    let amounts = measures.into_iter().zip(MEASURES).take(if has_gpus { 3 } else { 2 });
    let amounts = amounts.map(|(amount, (_, unit))| view! { <td>{amount.text(unit)}</td> });
    view! { <td>{count.text(Unit::Count)}{bar}</td>{amounts.collect_view()} }
}

fn row(row: Memo<Option<Row>>, longest: Memo<f64>, has_gpus: Memo<bool>) -> AnyView {
    let chosen = RwSignal::new(None);
    let is_open = Signal::derive(move || chosen.get() == Some(true));
    let figures = move || {
        let Row { name, path, how, count, totals: [cpu, memory, gpus], .. } = row.get()?;
        Some(view! {
            <th scope="row">{parts::field_link(name, path)}{findings::disclosure(how, is_open, chosen)}</th>
            {cells([count, cpu, memory, gpus], Some(longest.get()), has_gpus.get())}
        })
    };
    let because = move || {
        let mut shown = row.get()?.because.0;
        shown.retain(|reason| reason.is_unknown || is_open.get());
        (!shown.is_empty()).then(
            || view! { <tr class="grounds"><td colspan="5">{findings::reasons(&shown)}</td></tr> },
        )
    };
    view! { <tr>{figures}</tr>{because} }
}
