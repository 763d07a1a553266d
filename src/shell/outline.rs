//! The list of pages, each with its count of problems.

use std::{collections::HashMap, sync::Arc};

use stackform_core::{
    Design, File, form,
    program::{Declaration, Role},
};
use stackform_ui::{
    Glyph, Icon,
    prelude::*,
    task::{spawn_local, spawn_local_scoped_with_cancellation},
};
use stackform_yaml::Path;

use crate::{
    host,
    lazy::part,
    state::{use_additions, use_baseline, use_catalogs, use_checks, use_document, use_selection},
    widgets::Tone,
    workspace::{Modal, Subject, View, ViewInfo, use_layout, use_modals, use_navigation},
};

/// For each page with problems, its loudest tone and how many have that tone.
type Tallies = Signal<HashMap<Path, (Tone, usize)>>;

/// A shorter list reads better flat.
const GROUPED_FROM: usize = 8;

const REGROUP_MS: i32 = 300;

type Grouper = fn(&Design) -> Vec<Line>;

/// A line of the grouped list.
#[derive(Clone, PartialEq)]
pub(super) struct Line {
    /// Among the resources.
    pub position: usize,
    pub depth: usize,
    /// The noun and the name of a parent that the design only names.
    pub heading: Option<(String, String)>,
}

impl Line {
    /// A heading has no page, which its path of one number stands for.
    fn row(&self, resources: &[Subject]) -> Option<(Subject, usize)> {
        let heading = self.heading.clone().map(|(caption, name)| Subject {
            path: Path::root().index(self.position),
            name,
            caption,
            token: Some(String::new()),
            glyph: Glyph::Folder,
        });
        Some((heading.or_else(|| resources.get(self.position).cloned())?, self.depth))
    }
}

#[component]
pub fn Outline() -> AnyView {
    let document = use_document();
    let catalogs = use_catalogs();
    let checks = use_checks();
    let baseline = use_baseline();
    let additions = use_additions();
    let layout = use_layout();
    let modals = use_modals();
    let navigation = use_navigation();
    let tallies: Tallies = Memo::new(move |_| {
        let (design, mut tallies) = (document.design.read_untracked(), HashMap::new());
        for problem in checks.problems.read().iter() {
            let tone = Tone::of(additions, problem);
            let page = match problem.file {
                File::Program => form::subject_of(&design, &problem.path),
                _ => design.program().section_path("config"),
            };
            let tally = tallies.entry(page).or_insert((tone, 0));
            if tone < tally.0 {
                *tally = (tone, 0);
            }
            tally.1 += usize::from(tone == tally.0);
        }
        tallies
    })
    .for_many();
    // Typing in a field changes no entry, so the comparison spares making them all again.
    let declarations = Memo::new_with_compare(
        move |_| document.design.read().program().declarations().to_vec(),
        |old, new| !old.zip(new).is_some_and(|(old, new)| look_alike(old, new)),
    );
    let grouper = RwSignal::new(None::<Grouper>);
    let is_long = Memo::new(move |_| {
        declarations.read().iter().filter(|one| one.role == Role::Resource).count() >= GROUPED_FROM
    });
    let wants_groups =
        Memo::new(move |had| had == Some(&true) || is_long.get() && !checks.is_pending());
    Effect::new(move || {
        if wants_groups.get() {
            // Without it, the list stays flat.
            spawn_local(async move {
                grouper.set(part!(grouping, Grouper, super::grouping::lines).await.ok());
            });
        }
    });
    // A name that is half typed would move its resource about, so the list waits for a pause.
    let paused = Trigger::new();
    Effect::new(move || {
        if is_long.get() {
            document.project.track();
            spawn_local_scoped_with_cancellation(async move {
                host::pause(REGROUP_MS).await;
                paused.notify();
            });
        }
    });
    let grouped = Memo::new(move |_| {
        _ = declarations.read();
        paused.track();
        _ = document.stack.read();
        Some(grouper.get().filter(|_| is_long.get())?(&document.design.read_untracked()))
    });
    let listed = move |role: Role| {
        let rows = move || {
            let all = declarations.read();
            let own = all.iter().filter(|one| one.role == role).map(|one| Subject::of(one));
            let own: Vec<_> = own.collect();
            match grouped.read().as_ref().filter(|_| role == Role::Resource) {
                Some(lines) => lines.iter().filter_map(|line| line.row(&own)).collect(),
                None => own.into_iter().map(|subject| (subject, 0)).collect::<Vec<_>>(),
            }
        };
        let key = |(subject, depth): &(Subject, usize)| {
            (subject.path.clone(), format!("{depth} {} {}", subject.caption, subject.name))
        };
        view! {
            <ul>
                <For each=rows key children=move |(subject, depth)| entry(tallies, subject, depth) />
            </ul>
        }
    };
    let has = move |role: Role| declarations.read().iter().any(|one| one.role == role);
    let sections = Memo::new(move |_| {
        let design = document.design.read();
        let named =
            ["config", "variables", "outputs"].map(|name| design.program().section_path(name));
        [Path::root()].into_iter().chain(named).collect::<Vec<_>>()
    });
    let section = move |path: Path| {
        entry(tallies, Subject::at(document.design.read_untracked().program(), &path), 0)
    };
    let view_entry = move |view: View| {
        let ViewInfo { label, question, glyph, topic } = view.info();
        let applies = move || {
            let catalog = catalogs.loaded.read();
            topic.is_none_or(|topic| {
                declarations.read().iter().any(|one| topic.is_raised_by(one, &catalog))
            })
        };
        view! {
            <li hidden=move || !applies()>
                <button
                    type="button"
                    class="outline-entry"
                    title=question
                    aria-current=move || (layout.view.get() == Some(view)).then_some("true")
                    on:click=move |_| navigation.show(view)
                >
                    <Icon glyph />
                    {label}
                </button>
            </li>
        }
    };
    view! {
        <div class="outline" role="group" aria-label="Outline">
            <ul class="view-list" aria-label="Views">
                {View::ALL.map(view_entry).into_iter().collect_view()}
                <li class="whole-row" hidden=move || baseline.origin.read().import.is_none()>
                    <button type="button" class="outline-entry" on:click=move |_| modals.open(Modal::ImportReport)>
                        <Icon glyph=Glyph::File />
                        "Import report"
                    </button>
                </li>
            </ul>
            <ul>
                <For each=move || sections.get() key=Path::clone children=section />
            </ul>
            <div class="outline-heading">
                <h2>"Resources"</h2>
                <button
                    type="button"
                    class="button ghost small"
                    aria-label="Add a resource"
                    disabled=document.locked
                    on:click=move |_| modals.open(Modal::Add)
                >
                    <Icon glyph=Glyph::Plus />
                    "Add"
                </button>
            </div>
            <p class="empty" hidden=move || has(Role::Resource)>"None yet."</p>
            {listed(Role::Resource)}
            <div class="outline-heading" hidden=move || !has(Role::Lookup)>
                <h2>"Lookups"</h2>
            </div>
            {listed(Role::Lookup)}
        </div>
    }
}

fn look_alike(old: &[Arc<Declaration>], new: &[Arc<Declaration>]) -> bool {
    let alike = |(old, new): (&Arc<Declaration>, &Arc<Declaration>)| {
        Arc::ptr_eq(old, new) || (old.role == new.role && Subject::of(old) == Subject::of(new))
    };
    old.len() == new.len() && old.iter().zip(new).all(alike)
}

fn entry(tallies: Tallies, subject: Subject, depth: usize) -> AnyView {
    let selection = use_selection();
    let layout = use_layout();
    let navigation = use_navigation();
    let Subject { path, name, caption, token, glyph } = subject;
    let is_heading = path.last().is_some_and(|last| last.as_index().is_some());
    let path = StoredValue::new(path);
    let tally = Memo::new(move |_| tallies.read().get(&path.read_value()).copied());
    let is_open =
        move || layout.view.read().is_none() && *selection.subject.read() == *path.read_value();
    let badge = |(tone, count): (Tone, usize)| {
        view! {
            <span class="badge" data-tone=tone.name() title=tone.counted(count) aria-hidden="true">{count}</span>
            <span class="visually-hidden">{tone.counted(count)}</span>
        }
    };
    view! {
        <li aria-level=depth + 1>
            <button
                type="button"
                class="outline-entry"
                disabled=is_heading
                aria-current=move || is_open().then_some("true")
                on:click=move |_| navigation.select(path.get_value())
            >
                <Icon glyph />
                <span class="two-lines">
                    <span class="truncate">{name}</span>
                    {token.map(|_| view! { <span class="truncate">{caption}</span> })}
                </span>
                {move || tally.get().map(badge)}
            </button>
        </li>
    }
}
