//! The verdict along the bottom: a bar with the first problem, which opens into the whole list.

use leptos::prelude::*;
use stackform_core::{Diagnostic, Edit, Fix, form::BoxId};

use super::{Shell, Tone, breadcrumb};
use crate::{
    state::{Load, Status},
    ui::{Glyph, Icon, counted},
};

pub const DISCARD: &str = "Discard what I typed";
const PAGE: usize = 100;
const TOGGLE: &str = ".problems-bar > button";

#[derive(Clone, PartialEq)]
struct Row {
    problem: Diagnostic,
    tone: Tone,
    place: String,
}

impl Shell {
    pub fn show_problems(self) {
        self.close_modal();
        self.problems_open.set(true);
        let is_empty = self.designer.problems.read_untracked().is_empty();
        self.focus_soon(if is_empty { TOGGLE } else { ".problems-list button" });
    }

    /// Names a box whose text is not in the design, for whatever is about to take the design out.
    pub fn unfinished_warning(self) -> Option<String> {
        let unfinished = self.designer.unfinished.read();
        let place = breadcrumb(&self.designer.design.read(), &unfinished.first()?.id.path);
        let others = match unfinished.len() - 1 {
            0 => String::new(),
            more => format!(" and {}", counted(more, "other field")),
        };
        Some(format!(
            "What you typed in {place}{others} is not finished, so it is not in the design."
        ))
    }

    /// The first place with a problem after the one that was gone to last.
    pub fn go_to_next_problem(self) {
        let problems = self.designer.problems.get_untracked();
        let last = self.last_problem.get_value();
        let position = problems.iter().rposition(|one| Some(&one.path) == last.as_ref());
        match position.and_then(|position| problems.get(position + 1)).or(problems.first()) {
            Some(next) => {
                self.last_problem.set_value(Some(next.path.clone()));
                self.go_to(&next.path);
            }
            None => self.focus_soon(TOGGLE),
        }
    }
}

#[component]
pub fn Problems() -> impl IntoView {
    let shell = expect_context::<Shell>();
    let (designer, open) = (shell.designer, shell.problems_open);
    let limit = RwSignal::new(PAGE);
    let rows = Memo::new(move |_| {
        let (design, problems) = (designer.design.read(), designer.problems.read());
        let row = |problem: &Diagnostic| Row {
            problem: problem.clone(),
            tone: Tone::of(designer, problem),
            place: breadcrumb(&design, &problem.path),
        };
        problems.iter().take(if open.get() { limit.get() } else { 1 }).map(row).collect::<Vec<_>>()
    });
    let first = move || {
        let Row { problem, place, .. } = rows.read().first().filter(|_| !open.get())?.clone();
        let fix = problem.fixes.first().map(|fix| fix_button(shell, fix.clone()));
        let discard = BoxId::of(&problem).map(|id| discard_button(shell, id));
        Some(view! { {link(shell, &problem, place, "problem-text truncate")} {fix} {discard} })
    };
    let fixable = Memo::new(move |_| {
        designer
            .problems
            .read()
            .iter()
            .filter(|problem| problem.fixes.iter().any(|fix| fix.safe))
            .count()
    });
    let fix_all = move |_| {
        designer.fix_all();
        designer.announce("Applied every fix that keeps the meaning.".to_owned());
        shell.focus_soon(TOGGLE);
    };
    let total = Memo::new(move |_| designer.problems.read().len());
    let is_listed = move || open.get() && total.get() > 0;
    let has_more = move || total.get() > limit.get();
    let offers_fix_all = move || fixable.get() > 1 && !designer.locked.get();
    view! {
        <div class="problems" role="group" aria-label="Problems">
            <div class="problems-bar">
                <button
                    type="button"
                    class="button ghost small"
                    aria-controls="problems-list"
                    aria-expanded=move || is_listed().to_string()
                    on:click=move |_| match designer.status.get_untracked() {
                        Status::Refused(refusal) => shell.go_to_line(refusal.line),
                        _ => open.set(total.get_untracked() > 0 && !open.get_untracked()),
                    }
                >
                    <span class="tallies" aria-live="polite" aria-atomic="true">
                        <Verdict />
                    </span>
                    {move || (total.get() > 0).then(|| view! { <Icon glyph=Glyph::ChevronDown /> })}
                </button>
                {first}
                <span class="spacer"></span>
                <button type="button" class="button small fix-all" hidden=move || !offers_fix_all() on:click=fix_all>
                    {move || format!("Apply {} safe fixes", fixable.get())}
                </button>
            </div>
            <ul class="problems-list" id="problems-list" hidden=move || !is_listed()>
                {move || open.get().then(|| rows.get().into_iter().map(|one| row(shell, one)).collect_view())}
                <li class="problem" hidden=move || !has_more()>
                    <button type="button" class="link" on:click=move |_| *limit.write() += PAGE>"Show more"</button>
                </li>
            </ul>
        </div>
    }
}

#[component]
fn Verdict() -> impl IntoView {
    let designer = expect_context::<Shell>().designer;
    let counts = Memo::new(move |_| {
        let problems = designer.problems.read();
        Tone::ALL.map(|tone| {
            (tone, problems.iter().filter(|one| Tone::of(designer, one) == tone).count())
        })
    });
    let tally = |tone: &'static str, glyph: Glyph, text: String| {
        view! { <span class="tally" data-tone=tone><Icon glyph />{text}</span> }
    };
    move || match designer.status.get() {
        Status::Refused(refusal) => {
            vec![tally("error", Glyph::Error, format!("Line {} cannot be read", refusal.line))]
        }
        Status::Catalog(Load::Failed(_)) => {
            vec![tally("error", Glyph::Error, "Not checked".into())]
        }
        Status::Catalog(Load::Pending) => {
            vec![tally("pending", Glyph::Pending, "Checking…".into())]
        }
        Status::Checked if counts.get().iter().all(|(_, count)| *count == 0) => {
            vec![tally("success", Glyph::Success, "No problems".into())]
        }
        Status::Checked => {
            let present = counts.get().into_iter().filter(|(_, count)| *count > 0);
            present
                .map(|(tone, count)| tally(tone.name(), tone.glyph(), tone.counted(count)))
                .collect()
        }
    }
}

fn row(shell: Shell, Row { problem, tone, place }: Row) -> impl IntoView {
    let explained = RwSignal::new(false);
    let code = problem.code;
    let discard = BoxId::of(&problem).map(|id| discard_button(shell, id));
    let has_rule = discard.is_none();
    let explanation = move || {
        let rule =
            stackform_core::rules::find(shell.designer.design.read_untracked().catalog(), code)
                .filter(|_| explained.get())?;
        Some(view! {
            <div class="problem-explanation">
                <p>{rule.explanation}</p>
                <code class="muted">{code}</code>
            </div>
        })
    };
    view! {
        <li class="problem" data-tone=tone.name()>
            <Icon glyph=tone.glyph() />
            <span class="visually-hidden">{tone.name()}</span>
            {link(shell, &problem, place, "problem-text")}
            <span class="problem-actions">
                {problem.fixes.into_iter().map(|fix| fix_button(shell, fix)).collect_view()}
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

fn link(
    shell: Shell,
    problem: &Diagnostic,
    place: String,
    class: &'static str,
) -> impl IntoView + use<> {
    let path = problem.path.clone();
    view! {
        <button type="button" class=class on:click=move |_| shell.go_to(&path)>
            <span class="muted">{place}</span>
            " "
            {problem.message.clone()}
        </button>
    }
}

fn discard_button(shell: Shell, id: BoxId) -> AnyView {
    let discard = move |_| {
        shell.designer.discard(&id);
        shell.focus_soon(TOGGLE);
    };
    view! {
        <button type="button" class="button small" disabled=shell.designer.locked on:click=discard>{DISCARD}</button>
    }
    .into_any()
}

fn fix_button(shell: Shell, fix: Fix) -> impl IntoView {
    let title = fix.title.clone();
    let apply = move |_| {
        shell.apply_fix(&fix);
        match &fix.edits[..] {
            // It has only made room for a value.
            [Edit::Set { path, value }] if value.as_str() == Some("") => shell.go_to(path),
            _ => shell.focus_soon(TOGGLE),
        }
    };
    view! {
        <button type="button" class="button small" disabled=shell.designer.locked on:click=apply>{title}</button>
    }
}
