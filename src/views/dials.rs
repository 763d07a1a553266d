//! Controls for what the user supposes: a start-up time, a load, which thing to look at.

use stackform_core::insight::figure::number;
use stackform_ui::prelude::*;

use crate::state::use_selection;

/// Beyond any real time or load.
const MAX_AMOUNT: f64 = 1e12;

pub struct Dial {
    pub label: Signal<String>,
    pub unit: Signal<String>,
    pub value: Signal<f64>,
    /// The end of the slider. The box takes more.
    pub end: Signal<f64>,
    pub step: Signal<f64>,
    /// What follows from the value, which a screen reader says with it.
    pub outcome: Signal<String>,
    pub set: Callback<f64>,
}

/// A box and a slider for one amount.
pub fn dial(Dial { label, unit, value, end, step, outcome, set }: Dial) -> AnyView {
    let read =
        |text: &str| text.trim().parse().ok().filter(|amount| (0.0..MAX_AMOUNT).contains(amount));
    let typed = RwSignal::new(None::<String>);
    let enter = move |event| {
        let text = event_target_value(&event);
        read(&text).into_iter().for_each(|amount| set.run(amount));
        typed.set(Some(text));
    };
    let is_unread = move || {
        typed.read().as_deref().is_some_and(|text| read(text).is_none() && !text.is_empty())
    };
    view! {
        <div class="lane dial">
            <label>
                <span>{label}</span>
                <input
                    class="input"
                    inputmode="decimal"
                    autocomplete="off"
                    aria-invalid=move || is_unread().then_some("true")
                    prop:value=move || typed.get().unwrap_or_else(|| number(value.get()))
                    on:input=enter
                    on:blur=move |_| typed.set(None)
                />
                <span class="muted">{move || if is_unread() { "Enter a number.".to_owned() } else { unit.get() }}</span>
            </label>
            <input
                type="range"
                aria-label=label
                aria-valuetext=move || format!("{} {}: {}", number(value.get()), unit.get(), outcome.get())
                max=end
                step=step
                // A browser fits the value to the range that it has at that moment.
                prop:max=end
                prop:step=step
                prop:value=move || value.get().min(end.get())
                on:input=move |event| read(&event_target_value(&event)).into_iter().for_each(|amount| set.run(amount))
            />
        </div>
    }
}

/// A menu of names, unless there is just one.
pub fn chooser(
    label: &'static str,
    names: Signal<Vec<String>>,
    chosen: Signal<usize>,
    choose: Callback<usize>,
) -> AnyView {
    let names = Memo::new(move |_| names.get());
    let option = move |(position, name): (usize, String)| {
        view! { <option value=position prop:selected=move || chosen.get() == position>{name}</option> }
    };
    let change = move |event| {
        event_target_value(&event).parse().into_iter().for_each(|position| choose.run(position))
    };
    view! {
        <label class="view-subject">
            <span class="muted">{label}</span>
            <Show when=move || { names.read().len() > 1 } fallback=move || view! { <strong>{move || names.read().concat()}</strong> }>
                <select class="input" on:change=change>{move || names.get().into_iter().enumerate().map(option).collect_view()}</select>
            </Show>
        </label>
    }
}

/// The position of the chosen one among some paths. Until one is chosen, it is the first that lies
/// in the resource last open.
pub fn choice(paths: Signal<Vec<stackform_yaml::Path>>) -> (Signal<usize>, Callback<usize>) {
    let selection = use_selection();
    let subject = selection.subject.get_untracked();
    let focused = selection.focused.get_untracked();
    let near =
        |path: &stackform_yaml::Path| focused.as_ref().is_some_and(|field| field.starts_with(path));
    let all = paths.get_untracked();
    let first = all
        .iter()
        .find(|path| near(path))
        .or_else(|| all.iter().find(|path| path.starts_with(&subject)));
    let chosen = RwSignal::new(first.cloned());
    let position = Memo::new(move |_| {
        let chosen = chosen.read();
        paths.read().iter().position(|path| Some(path) == chosen.as_ref()).unwrap_or(0)
    });
    (
        position.into(),
        Callback::new(move |position| chosen.set(paths.read_untracked().get(position).cloned())),
    )
}
