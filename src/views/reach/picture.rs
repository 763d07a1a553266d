//! One workload between its sources and its destinations. The lines are drawn by the style sheet,
//! so the picture is two plain lists to a screen reader.

use stackform_core::insight::reach::{Answer, Direction, Picture, PictureEntry, Zone};
use stackform_ui::{Glyph, Icon, prelude::*};
use stackform_yaml::Path;

use super::{Reach, adding, audit, choice, public, small_print, tone, verdict_badge};
use crate::views::parts::{badge, field_link, segments};

/// How many of a rule's peers are named before the rest are counted.
const MEMBERS: usize = 8;

pub(super) fn view(reach: Reach) -> AnyView {
    let picture = Memo::new(move |_| reach.with_chosen(|network, node| network.picture(node)));
    let options = Memo::new(move |_| {
        let network = reach.network.read();
        let subjects = network.nodes().iter().filter(|node| node.is_subject);
        subjects.map(|node| (node.key.clone(), node.title.clone())).collect()
    });
    let key = Signal::derive(move || {
        picture.read().as_ref().map(|own| own.key.clone()).unwrap_or_default()
    });
    let (form, adding) = (RwSignal::new(0), RwSignal::new(None::<Direction>));
    let drawing = move || match form.get() {
        0 => view! {
            <div class="reach-picture">
                {side(reach, picture, Direction::Inbound, adding)}
                <div class="reach-centre">{move || picture.get().map(|own| centre(reach, own))}</div>
                {side(reach, picture, Direction::Outbound, adding)}
            </div>
        },
        _ => audit::entries(reach, picture.read().as_slice()),
    };
    view! {
        <div class="reach-tools">
            {choice("Workload", options, key, Callback::new(move |key| reach.choose(key)))}
            {segments("Form", &["Picture", "Table"], form)}
        </div>
        {drawing}
        {move || adding.get().map(|direction| untrack(|| adding::dialog(reach, direction, adding)))}
    }
}

fn centre(reach: Reach, picture: Picture) -> AnyView {
    let widest = picture.exposures.iter().min_by_key(|exposure| exposure.rank());
    let (shade, state) = widest.map_or(("pending", "Not exposed here"), public::audience);
    let path = picture.path;
    view! {
        <div class="reach-node">
            <button type="button" class="link" title="Edit it" on:click=move |_| reach.navigation.go_to(&path)>{picture.title}</button>
            {small_print(picture.group)}
            {badge(shade, state.into())}
        </div>
    }
}

fn side(
    reach: Reach,
    picture: Memo<Option<Picture>>,
    direction: Direction,
    adding: RwSignal<Option<Direction>>,
) -> AnyView {
    let is_inbound = direction == Direction::Inbound;
    let (title, add, way) = match is_inbound {
        true => ("Sources", "Add a source", "in"),
        false => ("Destinations", "Add a destination", "out"),
    };
    let entries = Memo::new(move |_| {
        let own = picture.get().map(|own| if is_inbound { own.sources } else { own.destinations });
        own.unwrap_or_default()
    });
    let zones = move || {
        let zones =
            [(Zone::Outside, "Outside"), (Zone::Inside, "Inside"), (Zone::Default, "By default")];
        let entries = entries.read();
        let zone = |(zone, name): (Zone, &'static str)| {
            let own = entries.iter().filter(|entry| entry.zone == zone).cloned();
            let cards: Vec<_> = own.map(|entry| card(reach, entry, is_inbound)).collect();
            (!cards.is_empty()).then(|| view! { <h4>{name}</h4> <ul>{cards}</ul> })
        };
        let unknown = entries.is_empty().then(|| {
            let text = small_print("The design does not say what this calls.".into());
            view! { <h4>"Unknown"</h4> <ul><li class="reach-entry" data-answer="unknown">{text}</li></ul> }
        });
        (zones.into_iter().map(zone).collect_view(), unknown)
    };
    view! {
        <section class="reach-side" data-way=way aria-label=title>
            <header>
                <h3>{title}</h3>
                <button type="button" class="button small" aria-label=add hidden=move || reach.document.locked.get() || picture.read().as_ref().is_some_and(|own| !own.is_editable) on:click=move |_| adding.set(Some(direction))>
                    <Icon glyph=Glyph::Plus />"Add"
                </button>
            </header>
            <div class="reach-entries">{zones}</div>
        </section>
    }
}

fn card(reach: Reach, entry: PictureEntry, is_inbound: bool) -> AnyView {
    let (label, path) = (format!("Remove {}", entry.label), entry.path.clone());
    let removal = entry.is_removable.then(|| {
        let name = entry.label.clone();
        view! {
            <button
                type="button"
                class="button ghost small icon-only"
                aria-label=label
                title="Remove"
                hidden=reach.document.locked
                on:click=move |_| remove(reach, &path, &name, is_inbound)
            >
                <Icon glyph=Glyph::Close />
            </button>
        }
    });
    let is_self_named =
        matches!(&entry.members[..], [(title, Answer::Allowed)] if *title == entry.label);
    let member = |(title, answer): &(String, Answer)| match answer {
        Answer::Allowed => badge("pending", title.clone()),
        _ => badge(tone(*answer), format!("{title}: {}", answer.name())),
    };
    let open = || entry.members.iter().filter(|(_, answer)| *answer != Answer::Denied);
    let mut members: Vec<_> = open().take(MEMBERS).filter(|_| !is_self_named).map(member).collect();
    let (more, denied) = (open().skip(MEMBERS).count(), entry.members.len() - open().count());
    members.extend((more > 0).then(|| badge("pending", format!("{more} more"))));
    members.extend((denied > 0).then(|| badge("error", format!("{denied} denied by other rules"))));
    view! {
        <li class="reach-entry" data-answer=entry.answer.name()>
            {field_link(entry.label, entry.path)}
            {removal}
            <p class="reach-ports">{verdict_badge(entry.answer)} <span>{entry.ports}</span></p>
            {(!members.is_empty()).then(|| view! { <p class="reach-members">{members}</p> })}
            {entry.remark.map(small_print)}
        </li>
    }
}

fn remove(reach: Reach, path: &Path, label: &str, is_inbound: bool) {
    let direction = if is_inbound { Direction::Inbound } else { Direction::Outbound };
    let Some((edits, sharers)) = untrack(|| {
        reach.with_chosen(|network, node| {
            (network.removal(node, path), network.sharers(node, direction, path))
        })
    }) else {
        return;
    };
    let success = match sharers {
        Some(others) => format!("Removed {label}, for {others} too. Changes lists the traffic."),
        None => format!("Removed {label}."),
    };
    let edits = match edits {
        Ok(edits) => edits,
        Err(reason) => return reach.announcer.announce(reason),
    };
    if reach.commands.attempt(&edits, success) {
        focus_add(reach, is_inbound);
    }
}

pub(super) fn focus_add(reach: Reach, is_inbound: bool) {
    reach.focus.soon(match is_inbound {
        true => ".reach-side[data-way=in] header button",
        false => ".reach-side[data-way=out] header button",
    });
}
