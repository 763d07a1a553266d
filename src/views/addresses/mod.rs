//! A cluster's addresses: where they lie, and whether they suffice.

use stackform_core::insight::{
    VIEWS,
    addresses::{self, AddressPlan, LaneSummary},
};
use stackform_ui::prelude::*;

use super::{dials, findings, lanes, parts};

pub fn view() -> AnyView {
    let all = parts::answer(|design| addresses::plans(design, VIEWS));
    let (position, choose) = dials::choice(Signal::derive(move || {
        all.read().iter().map(|one| one.path.clone()).collect()
    }));
    let names = Signal::derive(move || all.read().iter().map(|one| one.name.clone()).collect());
    let plan = Memo::new(move |_| all.read().get(position.get()).cloned());
    let found = move |part: fn(AddressPlan) -> Vec<_>| {
        findings::list(Memo::new(move |_| plan.get().map(part).unwrap_or_default()).into())
    };
    let as_table = RwSignal::new(0);
    let picture = Signal::derive(move || plan.get().map(|plan| plan.picture).unwrap_or_default());
    let map = move || {
        view! {
            <Show when=move || as_table.get() == 0 fallback=move || move || plan.get().map(|plan| table(plan.entries))>
                <div class="address-map">{lanes::draw(picture, Signal::stored(None))}</div>
                <p class="lanes-key">"In order of address, and not to scale. Bars above one another share addresses; a red band marks a conflict."</p>
            </Show>
            {found(|plan| plan.overlaps)}
        }
    };
    view! {
        <Show when=move || plan.read().is_some() fallback=|| view! { <p class="empty">"The design has no cluster that lists its addresses."</p> }>
            {dials::chooser("Cluster", names, position, choose)}
            {parts::section("Where they lie".into(), parts::segments("Show as", &["Picture", "Table"], as_table), map())}
            {parts::section("Whether they suffice".into(), ().into_any(), found(|plan| plan.supply))}
        </Show>
    }
}

fn table(entries: Vec<LaneSummary>) -> AnyView {
    let row = |LaneSummary { title, path, addresses, count }| {
        let count = (count > 0).then(|| count.to_string());
        vec![parts::field_link(title, path), addresses.into_any(), count.into_any()]
    };
    parts::table(
        "Addresses by use".into(),
        &["Use", "Addresses", "Count"],
        entries.into_iter().map(row).collect(),
    )
}
