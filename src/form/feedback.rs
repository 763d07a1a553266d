//! What is said at a node: its help, its value in words, and its problems with their fixes.

use stackform_core::{
    Diagnostic,
    form::{BoxId, Node},
};
use stackform_ui::{Glyph, Icon, prelude::*};

use super::{
    Asked, Form,
    buttons::{icon_button, text_button},
    focus,
    nodes::Live,
};
use crate::widgets::{CopyButton, DISCARD, Tone};

/// A new problem with the field that is being typed in waits for a pause; a mended one goes at once.
pub fn shown_problems(form: Form, node: Live) -> Memo<Vec<Diagnostic>> {
    Memo::new(move |shown: Option<&Vec<Diagnostic>>| {
        let node = node.read();
        let mut problems = node.problems.clone();
        if !problems.is_empty() && form.typing.read().as_ref() == Some(&node.path) {
            problems.retain(|problem| {
                shown.is_some_and(|shown| shown.iter().any(|old| old.code == problem.code))
            });
        }
        problems
    })
}

pub fn problems(form: Form, problems: Memo<Vec<Diagnostic>>) -> AnyView {
    let mut is_drawn = false;
    let draw = move || {
        // What a page opens with is read in its turn. What the user has just caused here is said.
        let has_focus = |root: web_sys::HtmlDivElement| root.matches(":focus-within") == Ok(true);
        let is_news = std::mem::replace(&mut is_drawn, true)
            && form.root.get_untracked().is_some_and(has_focus);
        problems.get().into_iter().map(|one| problem(form, one, is_news)).collect::<Vec<_>>()
    };
    draw.into_any()
}

fn problem(form: Form, problem: Diagnostic, is_news: bool) -> AnyView {
    let tone = Tone::of(form.additions, &problem);
    let discard = BoxId::of(&problem).map(|id| {
        let discard = move || {
            form.editing.discard(&id);
            focus::soon(form, &id.path, None);
        };
        text_button(form, "button small", None, DISCARD.to_owned(), Box::new(discard))
    });
    let fixes = problem.fixes.into_iter().map(|fix| {
        let (path, edits) = (problem.path.clone(), fix.edits);
        let apply = move || {
            if form.apply(&edits, false) {
                focus::soon(form, &path, None);
            }
        };
        text_button(form, "button small", None, fix.title, Box::new(apply))
    });
    let is_said = is_news && matches!(tone, Tone::Error | Tone::Warning);
    message(tone, problem.message, fixes.chain(discard).collect(), is_said)
}

/// Why what was just typed is not in the design.
pub fn refusal(text: String) -> AnyView {
    message(Tone::Error, text, Vec::new(), true)
}

/// Something about a value that may not be what was meant, with the way to change it.
pub fn hint(text: String, button: AnyView) -> AnyView {
    message(Tone::Info, text, vec![button], false)
}

fn message(tone: Tone, text: String, buttons: Vec<AnyView>, is_said: bool) -> AnyView {
    view! {
        <div class="message" data-tone=tone.name()>
            <Icon glyph=tone.glyph() />
            <p>
                <span role=is_said.then_some("alert")>{text}</span>
                {buttons}
            </p>
        </div>
    }
}

pub fn badge(tone: Tone, count: usize) -> AnyView {
    view! { <span class="badge" data-tone=tone.name() role="img" aria-label=tone.counted(count)>{count}</span> }
}

pub fn help(node: Live) -> AnyView {
    line("help", node, |node| node.help.as_deref().map(Into::into))
}

/// Everything but the help, for a node that is not a single value.
pub fn remarks(form: Form, node: Live, id: String) -> AnyView {
    view! { <div class="about" id=id>{problems(form, shown_problems(form, node))} {notes(node)}</div> }
}

pub fn notes(node: Live) -> AnyView {
    let replaces = move || {
        let text = "Changing this replaces the resource: Pulumi deletes it and creates a new one.";
        node.read().replaces.then(|| message(Tone::Warning, text.to_owned(), Vec::new(), false))
    };
    let command = Memo::new(move |_| node.read().command.clone());
    let copyable = move || {
        command.get().map(|text| {
            view! {
                <div class="command">
                    <code>{text}</code>
                    <CopyButton label="Copy" text=command class="button ghost small" />
                </div>
            }
        })
    };
    // A breach gives the same reason.
    let terms = move || {
        let node = node.read();
        let is_breached = node.problems.iter().any(|one| one.code.starts_with("policy/"));
        let text = node.terms.clone().filter(|_| !is_breached)?;
        Some(view! { <p class="help terms"><Icon glyph=Glyph::Lock /><span>{text}</span></p> })
    };
    (terms, line("note", node, |node| node.note.clone()), replaces, copyable).into_any()
}

fn line(class: &'static str, node: Live, read: fn(&Node) -> Option<String>) -> AnyView {
    (move || read(&node.read()).map(|text| view! { <p class=class>{text}</p> })).into_any()
}

/// The button of a guide's menu. In a table's cell it has no text.
pub fn offers(form: Form, node: Live, is_compact: bool) -> AnyView {
    let offers = node.with_untracked(|node| node.offers.filter(|_| !node.is_locked));
    let Some(offers) = offers else { return ().into_any() };
    let ask = move || {
        form.asked.set(Some(Asked::Offers { path: node.read_untracked().path.clone(), offers }))
    };
    if is_compact {
        icon_button(form, Glyph::Wand, move || offers.label.to_owned(), ask)
    } else {
        text_button(
            form,
            "button small offer",
            Some(Glyph::Wand),
            offers.label.to_owned(),
            Box::new(ask),
        )
    }
}
