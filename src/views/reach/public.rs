//! What the internet can reach, above everything else.

use stackform_core::insight::reach::{Answer, Exposure};
use stackform_ui::prelude::*;

use super::Reach;
use crate::views::parts::badge;

/// How many are named before the rest are counted.
const MOST: usize = 8;

/// A tone, and who gets in.
pub(super) fn audience(exposure: &Exposure) -> (&'static str, &'static str) {
    match exposure.open.answer() {
        _ if exposure.is_to_everyone => ("warning", "Open to everyone"),
        _ if exposure.is_to_most => ("warning", "Open to nearly everyone"),
        Answer::Allowed => ("info", "Open to listed addresses"),
        _ => ("pending", "May be open"),
    }
}

pub(super) fn view(reach: Reach) -> AnyView {
    let all = Memo::new(move |_| {
        let network = reach.network.read();
        let public = network.public().into_iter();
        public.map(|(node, exposure)| (node.title.clone(), exposure)).collect::<Vec<_>>()
    });
    let item = move |(title, exposure): (String, Exposure)| {
        let (tone, words) = audience(&exposure);
        let key = exposure.key;
        view! {
            <li>
                <button type="button" class="link" on:click=move |_| reach.choose(key.clone())>{title}</button>
                {badge(tone, words.into())}
            </li>
        }
    };
    let rest = move || match all.read().len() {
        0 => Some("Nothing in this design".to_owned()),
        count => (count > MOST).then(|| format!("and {} more, in the matrix", count - MOST)),
    };
    view! {
        <section class="reach-public" aria-label="Reached from the internet">
            <h3>"From the internet"</h3>
            <ul>
                {move || all.get().into_iter().take(MOST).map(item).collect_view()}
                {move || rest().map(|words| view! { <li class="muted">{words}</li> })}
            </ul>
        </section>
    }
}
