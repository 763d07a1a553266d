//! The verdict along the bottom: a bar with the first problem, which opens into the whole list.

use std::sync::Arc;

use stackform_core::{
    Edit, File, Fix, Located, Partial,
    form::{BoxId, stacks::Listed},
    words::count as counted,
};
use stackform_ui::{Glyph, Icon, prelude::*};

use stackform_ui::task::spawn_local;

use crate::{
    lazy::{Draw, UNFETCHED, part},
    state::{
        CheckState, Load, use_additions, use_announcer, use_catalogs, use_checks, use_document,
        use_editing,
    },
    widgets::{DISCARD, Tone},
    workspace::{PROBLEMS_TOGGLE, breadcrumb, use_commands, use_focus, use_layout, use_navigation},
};

const PAGE: usize = 100;
const COVERAGE_NOTES: [&str; 2] = ["pulumi/types-only", "pulumi/unchecked-type"];

#[derive(Clone, PartialEq)]
struct Row {
    problem: Listed,
    tone: Tone,
    place: String,
    /// Where its link leads while the text does not parse, and the form shows an older one.
    line: Option<usize>,
}

impl Row {
    fn of_located(Located { diagnostic, position, .. }: &Located) -> Self {
        let (tone, place) = (diagnostic.severity.into(), format!("Line {}", position.line));
        Self { problem: diagnostic.clone().into(), tone, place, line: Some(position.line) }
    }
}

/// A lone error is not listed, since the notice above the form has it.
fn listed(partial: &Partial) -> &[Located] {
    match partial.diagnostics() {
        [_] => &[],
        all => all,
    }
}

/// The bar, which says that there is no verdict yet until the checker is there.
pub fn pane() -> AnyView {
    let (checks, judges) = (use_checks(), use_catalogs().judges);
    let waiting = move || {
        let tally = move || match checks.is_pending() {
            true => tally("pending", Glyph::Pending, "Checking…".into()),
            false => tally("error", Glyph::Error, "Not checked".into()),
        };
        view! {
            <div class="problems" role="group" aria-label="Problems">
                <div class="problems-bar">
                    <span class="button ghost small"><span class="tallies" role="status">{tally}</span></span>
                </div>
            </div>
        }
    };
    let whole = RwSignal::new(None::<Draw>);
    Effect::new(move || {
        if judges.reports.read().is_some() && whole.read_untracked().is_none() {
            spawn_local(async move { whole.set(part!(checker, Draw, Problems).await.ok()) });
        }
    });
    (move || whole.get().map_or_else(waiting, untrack)).into_any()
}

fn tally(tone: &'static str, glyph: Glyph, text: String) -> AnyView {
    view! { <span class="tally" data-tone=tone><Icon glyph />{text}</span> }
}

#[component]
fn Problems() -> AnyView {
    let announcer = use_announcer();
    let document = use_document();
    let checks = use_checks();
    let additions = use_additions();
    let editing = use_editing();
    let layout = use_layout();
    let focus = use_focus();
    let navigation = use_navigation();
    let open = layout.problems_open;
    let limit = RwSignal::new(PAGE);
    let rows = Memo::new(move |_| {
        let shown = if open.get() { limit.get() } else { 1 };
        if let Some(partial) = &*checks.partial.result.read() {
            return listed(partial).iter().take(shown).map(Row::of_located).collect();
        }
        let (design, problems) = (document.design.read(), checks.problems.read());
        let row = |problem: &Listed| Row {
            problem: problem.clone(),
            tone: Tone::of(additions, problem),
            place: match problem.file {
                File::Program => breadcrumb(&design, &problem.path),
                _ => "Config".to_owned(),
            },
            line: None,
        };
        problems.iter().take(shown).map(row).collect::<Vec<_>>()
    });
    let first = move || {
        let Row { problem, place, line, .. } = rows.read().first().filter(|_| !open.get())?.clone();
        // The bar already says as much.
        if COVERAGE_NOTES.contains(&problem.code) {
            return None;
        }
        let fix = problem.fixes.first().map(|fix| fix_button(fix.clone(), &problem));
        let discard = BoxId::of(&problem).map(discard_button);
        Some(view! { {link(&problem, place, line, "problem-text truncate")} {fix} {discard} })
    };
    let fixable = Memo::new(move |_| {
        checks
            .problems
            .read()
            .iter()
            .filter(|problem| problem.fixes.iter().any(|fix| fix.safe))
            .count()
    });
    let fix_all = move |_| {
        editing.fix_all();
        announcer.announce("Applied every fix that keeps the meaning.".to_owned());
        focus.soon(PROBLEMS_TOGGLE);
    };
    let total = Memo::new(move |_| match &*checks.partial.result.read() {
        Some(partial) => listed(partial).len(),
        None => checks.problems.read().len(),
    });
    let is_listed = move || open.get() && total.get() > 0;
    let has_more = move || total.get() > limit.get();
    let offers_fix_all = move || fixable.get() > 1 && !document.locked.get();
    view! {
        <div class="problems" role="group" aria-label="Problems">
            <div class="problems-bar">
                <button
                    type="button"
                    class="button ghost small"
                    aria-controls="problems-list"
                    aria-expanded=move || is_listed().to_string()
                    on:click=move |_| match checks.state.get_untracked() {
                        CheckState::Refused(refusal) if total.get_untracked() == 0 => navigation.go_to_line(refusal.line),
                        _ => open.set(total.get_untracked() > 0 && !open.get_untracked()),
                    }
                >
                    <span class="tallies" aria-live="polite" aria-atomic="true">
                        <Verdict />
                    </span>
                    {move || (total.get() > 0).then(|| view! { <Icon glyph=Glyph::ChevronDown /> })}
                </button>
                {first}
                <span class="coverage muted" hidden=move || checks.caveat().is_none()>{move || checks.caveat()}</span>
                <span class="spacer"></span>
                <button type="button" class="button small fix-all" hidden=move || !offers_fix_all() on:click=fix_all>
                    {move || format!("Apply {} safe fixes", fixable.get())}
                </button>
            </div>
            <ul class="problems-list" id="problems-list" hidden=move || !is_listed()>
                {move || open.get().then(|| rows.get().into_iter().map(row).collect_view())}
                <li class="problem" hidden=move || !has_more()>
                    <button type="button" class="link" on:click=move |_| *limit.write() += PAGE>"Show more"</button>
                </li>
            </ul>
        </div>
    }
}

#[component]
fn Verdict() -> AnyView {
    let checks = use_checks();
    let additions = use_additions();
    let counts = Memo::new(move |_| {
        let problems = checks.problems.read();
        Tone::ALL.map(|tone| {
            (tone, problems.iter().filter(|one| Tone::of(additions, one) == tone).count())
        })
    });
    let draw = move || match checks.state.get() {
        CheckState::Refused(refusal) => {
            let first = format!("Line {} cannot be read", refusal.line);
            let mut tallies = vec![tally("error", Glyph::Error, first)];
            let partial = checks.partial.result.read();
            let all = partial.iter().flat_map(Partial::diagnostics);
            let mut tones: Vec<Tone> = all.map(|one| one.diagnostic.severity.into()).collect();
            if let Some(named) = tones.iter().position(|tone| *tone == Tone::Error) {
                tones.remove(named);
            }
            if let Some(loudest) = tones.iter().min() {
                let more = counted(tones.len(), "more problem");
                tallies.push(tally(loudest.name(), loudest.glyph(), more));
            }
            tallies
        }
        CheckState::Catalog(Load::Failed(_)) => {
            vec![tally("error", Glyph::Error, "Not checked".into())]
        }
        CheckState::Catalog(Load::Pending) => {
            vec![tally("pending", Glyph::Pending, "Checking…".into())]
        }
        CheckState::Checked if counts.get().iter().all(|(_, count)| *count == 0) => {
            vec![tally("success", Glyph::Success, "No problems".into())]
        }
        CheckState::Checked => {
            let present = counts.get().into_iter().filter(|(_, count)| *count > 0);
            present
                .map(|(tone, count)| tally(tone.name(), tone.glyph(), tone.counted(count)))
                .collect()
        }
    };
    draw.into_any()
}

type Explain = fn(&str) -> Option<&'static str>;

fn row(Row { problem, tone, place, line }: Row) -> AnyView {
    let announcer = use_announcer();
    let (explained, explain) = (RwSignal::new(false), RwSignal::new(None::<Explain>));
    Effect::new(move || {
        if explained.get() {
            spawn_local(async move {
                match part!(explanations, Explain, stackform_core::rules::explanation).await {
                    Ok(fetched) => explain.set(Some(fetched)),
                    Err(_) => announcer.message.set(UNFETCHED.to_owned()),
                }
            });
        }
    });
    let code = problem.code;
    let discard = BoxId::of(&problem).map(discard_button);
    let has_rule = discard.is_none();
    let explanation = move || {
        let explanation = explain.get().filter(|_| explained.get())?(code)?;
        Some(view! {
            <div class="problem-explanation">
                <p>{explanation}</p>
                <code class="muted">{code}</code>
            </div>
        })
    };
    view! {
        <li class="problem" data-tone=tone.name()>
            <Icon glyph=tone.glyph() />
            <span class="visually-hidden">{tone.name()}</span>
            {link(&problem, place, line, "problem-text")}
            <span class="problem-actions">
                {problem.fixes.iter().map(|fix| fix_button(fix.clone(), &problem)).collect_view()}
                {discard}
                <button
                    type="button"
                    class="button ghost small"
                    hidden=!has_rule
                    aria-expanded=move || explained.get().to_string()
                    on:click=move |_| explained.update(|shown| *shown = !*shown)
                >
                    "Why?"
                </button>
            </span>
            {explanation}
        </li>
    }
}

fn link(problem: &Listed, place: String, line: Option<usize>, class: &'static str) -> AnyView {
    let navigation = use_navigation();
    let own = problem.clone();
    let stack =
        |name: &Arc<str>| view! { <span class="badge stack-name">{name.to_string()}</span>" " };
    let follow = move |_| match line {
        Some(line) => navigation.go_to_line(line),
        None => navigation.go_to_problem(&own),
    };
    view! {
        <button type="button" class=class on:click=follow>
            {problem.stacks.iter().map(stack).collect_view()}
            <span class="muted">{place}</span>
            " "
            {problem.message.clone()}
            {problem.elsewhere.clone().map(|file| view! { " "<code class="muted">{file}</code> })}
        </button>
    }
}

fn discard_button(id: BoxId) -> AnyView {
    let document = use_document();
    let editing = use_editing();
    let focus = use_focus();
    let discard = move |_| {
        editing.discard(&id);
        focus.soon(PROBLEMS_TOGGLE);
    };
    view! {
        <button type="button" class="button small" disabled=document.locked on:click=discard>{DISCARD}</button>
    }
}

fn fix_button(fix: Fix, problem: &Listed) -> AnyView {
    let document = use_document();
    let focus = use_focus();
    let navigation = use_navigation();
    let commands = use_commands();
    let (title, stacks) = (fix.title.clone(), problem.stacks.clone());
    let apply = move |_| {
        commands.apply_fix(&fix, &stacks);
        match &fix.edits[..] {
            // It has only made room for a value.
            [Edit::Set { path, value }]
                if value.as_str() == Some("") && fix.file == File::Program =>
            {
                navigation.go_to(path)
            }
            _ => focus.soon(PROBLEMS_TOGGLE),
        }
    };
    view! {
        <button type="button" class="button small" disabled=document.locked on:click=apply>{title}</button>
    }
}
