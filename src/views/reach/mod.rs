//! Who can reach what: a question, and below it one workload, the matrix or the audit.

mod adding;
mod audit;
mod matrix;
mod picture;
mod public;
mod tester;

use std::sync::Arc;

use stackform_core::insight::{
    VIEWS,
    reach::{Answer, Network, Node},
};
use stackform_ui::prelude::*;
use stackform_yaml::Path;

use super::parts::{badge, notice, segments};
use crate::{
    state::{Announcer, OpenDocument, use_announcer, use_document, use_selection},
    workspace::{Commands, Focus, Navigation, use_commands, use_focus, use_navigation},
};

#[derive(Clone, Copy)]
struct Reach {
    document: OpenDocument,
    announcer: Announcer,
    commands: Commands,
    navigation: Navigation,
    focus: Focus,
    network: Memo<Arc<Network>>,
    /// The key of the node in the picture.
    chosen: RwSignal<String>,
    /// The tester's source, destination and port.
    question: [RwSignal<String>; 3],
    mode: RwSignal<usize>,
}

pub fn view() -> AnyView {
    let document = use_document();
    let selection = use_selection();
    let design = document.design;
    let network =
        Memo::new_with_compare(move |_| Arc::new(Network::of(&design.read(), VIEWS)), |_, _| true);
    let subject = selection.subject.get_untracked();
    let is_chosen = use_navigation().is_subject_chosen.get_untracked();
    let first = first_shown(&network.read_untracked(), &subject, is_chosen).unwrap_or_default();
    let question = [Network::INTERNET.into(), first.clone(), String::new()].map(RwSignal::new);
    let reach = Reach {
        document,
        announcer: use_announcer(),
        commands: use_commands(),
        navigation: use_navigation(),
        focus: use_focus(),
        network,
        chosen: RwSignal::new(first),
        question,
        mode: RwSignal::new(0),
    };
    let has_subjects =
        Memo::new(move |_| network.read().nodes().iter().any(|node| node.is_subject));
    let body = move || match reach.mode.get() {
        0 => picture::view(reach),
        1 => matrix::view(reach),
        _ => audit::view(reach),
    };
    let whole = move || match has_subjects.get() {
        true => view! {
            {untrack(|| public::view(reach))}
            {untrack(|| tester::view(reach))}
            <div class="reach-body">
                {segments("Show", &["One workload", "Matrix", "Audit"], reach.mode)}
                {body}
            </div>
        },
        false => notice(
            "info",
            "Nothing here sends or receives yet. Add a workload, a node pool or a firewall rule."
                .into_any(),
        ),
    };
    whole.into_any()
}

/// The node of the resource that the user has turned to, or else the most public one.
fn first_shown(network: &Network, subject: &Path, is_chosen: bool) -> Option<String> {
    let own = network.about(subject);
    let public = network.public();
    let widest = public.first().map(|(_, exposure)| exposure.rank());
    let mut most_open = public.iter().filter(|(_, exposure)| Some(exposure.rank()) == widest);
    let is_most_open = |own: &&Node| most_open.any(|(node, _)| node.key == own.key);
    let node = own.filter(|_| is_chosen).or(own.filter(is_most_open));
    let node = node.or(public.first().map(|(node, _)| *node)).or(own);
    Some(node.or_else(|| network.nodes().iter().find(|node| node.is_subject))?.key.clone())
}

impl Reach {
    /// The chosen node, or the first once that is gone.
    fn with_chosen<T>(self, read: impl FnOnce(&Network, &Node) -> T) -> Option<T> {
        let network = self.network.read();
        let first = || network.nodes().iter().find(|node| node.is_subject);
        let node = network.node(&self.chosen.read()).or_else(first)?;
        Some(read(&network, node))
    }

    fn choose(self, key: String) {
        let [_, to, _] = self.question;
        if to.get_untracked() == self.chosen.get_untracked() {
            to.set(key.clone());
        }
        self.chosen.set(key);
        if self.mode.get_untracked() != 0 {
            self.mode.set(0);
        }
    }
}

fn tone(answer: Answer) -> &'static str {
    match answer {
        Answer::Allowed => "success",
        Answer::Unknown => "warning",
        Answer::Denied => "error",
    }
}

fn verdict_badge(answer: Answer) -> AnyView {
    badge(tone(answer), answer.name().into())
}

/// A box for one line, named by its label.
fn text_box(
    label: &'static str,
    placeholder: &'static str,
    list: Option<&'static str>,
    text: RwSignal<String>,
) -> AnyView {
    view! {
        <input
            class="input"
            aria-label=label
            placeholder=placeholder
            list=list
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            prop:value=text
            on:input=move |event| text.set(event_target_value(&event))
        />
    }
}

/// Each option is a value and its text.
fn choice(
    label: &'static str,
    options: Memo<Vec<(String, String)>>,
    value: Signal<String>,
    on_change: Callback<String>,
) -> AnyView {
    let option = move |(own, text): (String, String)| {
        let shown = own.clone();
        view! { <option value=shown prop:selected=move || *value.read() == own>{text}</option> }
    };
    view! {
        <select class="input" aria-label=label on:change=move |event| on_change.run(event_target_value(&event))>
            {move || options.get().into_iter().map(option).collect_view()}
        </select>
    }
}

fn small_print(text: String) -> AnyView {
    view! { <p class="reach-remark">{text}</p> }
}

/// Whether a node's name or group holds any of the words of a filter.
fn is_sought(filter: &str, title: &str, group: &str) -> bool {
    let text = format!("{title} {group}").to_lowercase();
    filter.trim().is_empty()
        || filter.to_lowercase().split_whitespace().any(|word| text.contains(word))
}
