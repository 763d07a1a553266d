//! Answers in words, each with links to the fields that decided it.

use stackform_core::insight::finding::{Finding, Reason, Status};
use stackform_ui::{Glyph, Icon, prelude::*};

use super::parts;

/// More fields than this are shown only on request.
const MAX_INLINE: usize = 7;

/// So many children, each kept while its position exists: what is open or typed in one survives
/// an edit of the design.
pub fn by_position(
    count: Signal<usize>,
    child: Box<dyn Fn(usize) -> AnyView + Send + Sync>,
) -> AnyView {
    let (count, child) = (Memo::new(move |_| count.get()), StoredValue::new(child));
    view! { <For each=move || 0..count.get() key=|position| *position children=move |position| child.read_value()(position) /> }
}

pub fn list(findings: Signal<Vec<Finding>>) -> AnyView {
    let item = move |position| {
        let finding = Memo::new(move |_| findings.read().get(position).cloned());
        let is_open = RwSignal::new(None);
        (move || finding.get().map(|finding| one(finding, is_open))).into_any()
    };
    let items = by_position(Signal::derive(move || findings.read().len()), Box::new(item));
    view! { <ul class="findings">{items}</ul> }
}

fn one(finding: Finding, chosen: RwSignal<Option<bool>>) -> AnyView {
    let Finding { status, title, text, because, gauge, workings } = finding;
    let (tone, glyph, said) = match status {
        Status::Bad => ("error", Glyph::Error, "Problem: "),
        Status::Risky => ("warning", Glyph::Warning, "Warning: "),
        Status::Unknown => ("pending", Glyph::Pending, ""),
        Status::Good => ("success", Glyph::Success, ""),
        Status::Plain => ("info", Glyph::Info, ""),
    };
    let is_long = because.0.len() > MAX_INLINE;
    let (shown, rest): (Vec<_>, Vec<_>) =
        because.0.into_iter().partition(|one| one.is_unknown || !is_long);
    let has_more = !rest.is_empty() || !workings.is_empty();
    let is_open = move || chosen.get().unwrap_or(status == Status::Bad);
    let more = move || {
        let steps = workings.iter().map(|step| view! { <li>{step.clone()}</li> }).collect_view();
        is_open().then(|| view! { <ul class="workings">{steps}</ul>{reasons(&rest)} })
    };
    // Both are drawn against the larger, so a need that is too great runs past the mark.
    let bar = gauge.filter(|(need, have)| need.value > 0.0 && have.is_exact).map(|(need, have)| {
        let share = |amount: f64| format!("{:.1}%", 100.0 * amount / need.value.max(have.value));
        view! {
            <svg class="gauge" aria-hidden="true">
                <rect class="have" y="2" height="8" rx="2" width=share(have.value) />
                <rect class="need" y="2" height="8" rx="2" width=share(need.value) />
                <line x1=share(have.value) x2=share(have.value) y2="12" />
            </svg>
        }
    });
    view! {
        <li class="finding" data-tone=tone>
            <Icon glyph />
            <div>
                <header><strong><span class="visually-hidden">{said}</span>{title}</strong>{bar}</header>
                <p>{text}</p>
                {reasons(&shown)}
                {has_more.then(|| disclosure("How this is worked out".into(), Signal::derive(is_open), chosen))}
                {more}
            </div>
        </li>
    }
}

/// A button that opens what follows it.
pub fn disclosure(label: String, is_open: Signal<bool>, chosen: RwSignal<Option<bool>>) -> AnyView {
    view! {
        <button
            type="button"
            class="unfold"
            aria-expanded=move || is_open.get().to_string()
            on:click=move |_| chosen.set(Some(!is_open.get_untracked()))
        >
            {label}
        </button>
    }
}

/// A line for each thing that has some of the fields.
pub fn reasons(all: &[Reason]) -> AnyView {
    let item = |reason: &Reason| {
        let link = parts::field_link(reason.text.clone(), reason.path.clone());
        view! { <span class:unknown=reason.is_unknown>{link}</span> }
    };
    let line = |same: &[Reason]| {
        let owner = same.first().map(|first| first.owner.clone()).filter(|owner| !owner.is_empty());
        view! { <li>{owner.map(|owner| view! { <span class="muted">{owner}</span> })}{same.iter().map(item).collect_view()}</li> }
    };
    let lines = all.chunk_by(|one, next| one.owner == next.owner).map(line).collect_view();
    (!all.is_empty()).then(|| view! { <ul class="reasons">{lines}</ul> }).into_any()
}
