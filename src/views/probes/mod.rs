//! From a container's start to its first traffic, and from a hang to its restart.

mod numbers;

use stackform_core::insight::{
    VIEWS,
    probes::{self, Container, When},
};
use stackform_ui::prelude::*;

use super::{
    dials::{self, Dial},
    findings, lanes, parts,
};
use crate::state::{use_announcer, use_document, use_editing};

/// The start-up time that is supposed at first, in seconds.
const FIRST_GUESS: f64 = 15.0;

pub fn view() -> AnyView {
    let all = parts::answer(|design| probes::containers(design, VIEWS));
    let (position, choose) = dials::choice(Signal::derive(move || {
        all.read().iter().map(|one| one.path.clone()).collect()
    }));
    let container = Memo::new(move |_| all.read().get(position.get()).cloned());
    let names = Signal::derive(move || all.read().iter().map(name).collect());
    let up = RwSignal::new(FIRST_GUESS);
    let notes = Signal::derive(move || container.get().map(|one| one.notes).unwrap_or_default());
    view! {
        <Show when=move || container.read().is_some() fallback=|| view! { <p class="empty">"No container here takes traffic or has a probe."</p> }>
            {dials::chooser("Container", names, position, choose)}
            {parts::section("From start to first traffic".into(), ().into_any(), start(container, up))}
            {parts::section("The probes' numbers".into(), ().into_any(), numbers::draw(container))}
            {parts::section("From a hang to the restart".into(), ().into_any(), hang(container))}
            {findings::list(notes)}
            {move || (all.read().len() > 1).then(|| overview(&all.read(), choose))}
        </Show>
    }
}

fn name(container: &Container) -> String {
    match container.name == container.resource {
        true => container.name.clone(),
        false => format!("{} › {}", container.resource, container.name),
    }
}

fn start(container: Memo<Option<Container>>, up: RwSignal<f64>) -> AnyView {
    let announcer = use_announcer();
    let document = use_document();
    let editing = use_editing();
    let start = Memo::new(move |_| container.read().as_ref().map(|one| one.start(up.get())));
    let end = Signal::derive(move || container.read().as_ref().map_or(1.0, Container::start_axis));
    let found = Signal::derive(move || start.get().map(|start| start.findings).unwrap_or_default());
    let outcome =
        Memo::new(move |_| found.read().first().map(|one| one.title.clone()).unwrap_or_default());
    let dial = dials::dial(Dial {
        label: "Start-up time".into(),
        unit: "s".into(),
        value: up.into(),
        end,
        step: Signal::stored(1.0),
        outcome: outcome.into(),
        set: Callback::new(move |seconds| up.set(seconds)),
    });
    let picture =
        Signal::derive(move || start.get().map(|start| start.picture).unwrap_or_default());
    let fix = Memo::new(move |_| start.get()?.fix.filter(|_| !document.locked.get()));
    let holder = NodeRef::<stackform_ui::html::Div>::new();
    let apply = move |_| {
        let Some(fix) = fix.get_untracked() else { return };
        // The button goes with the problem, so the focus moves to the slider.
        if let Some(holder) = holder.get_untracked() {
            stackform_ui::focus_first(&holder, "[type=range]");
        }
        announcer.announce(
            editing.edit(&fix.edits).err().unwrap_or_else(|| format!("Done: {}.", fix.title)),
        );
    };
    view! {
        <div node_ref=holder>
            {dial}
            {lanes::draw(picture, Signal::derive(move || Some(up.get() / end.get())))}
        </div>
        <p class="lanes-key">"Drag to how long the app takes until it answers. A cross is a failed check and a dot a passed one, in one possible run. Dashes span the earliest and the latest."</p>
        <p class="visually-hidden" role="status">{outcome}</p>
        {findings::list(found)}
        <div hidden=move || fix.read().is_none()>
            <button type="button" class="button small" on:click=apply>{move || fix.get().map(|fix| fix.title)}</button>
        </div>
    }
}

fn hang(container: Memo<Option<Container>>) -> AnyView {
    let hang = Memo::new(move |_| container.read().as_ref().map(Container::hang));
    let picture = Signal::derive(move || hang.get().map(|hang| hang.picture).unwrap_or_default());
    let found = Signal::derive(move || hang.get().map(|hang| hang.findings).unwrap_or_default());
    (lanes::draw(picture, Signal::stored(None)), findings::list(found)).into_any()
}

fn overview(all: &[Container], choose: Callback<usize>) -> AnyView {
    let row = |(position, container): (usize, &Container)| {
        let show = move |event: web_sys::MouseEvent| {
            choose.run(position);
            if let Ok(Some(view)) = event_target::<web_sys::Element>(&event).closest(".view") {
                stackform_ui::focus_first(&view, "select");
            }
        };
        let allowed = match container.start_limit() {
            When::Between(safe, _) => When::Between(safe, safe).text(),
            When::Never => "any".to_owned(),
            unknown => unknown.text(),
        };
        vec![
            view! { <button type="button" class="link" on:click=show>{name(container)}</button> },
            allowed.into_any(),
            container.restart_after_hang().text().into_any(),
        ]
    };
    let headings = ["Container", "Longest safe start", "Restarted after a hang"];
    let table = parts::table(
        "Every container".into(),
        &headings,
        all.iter().enumerate().map(row).collect(),
    );
    parts::section("Every container".into(), ().into_any(), table)
}
