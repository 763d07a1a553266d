//! The ways to begin: a blank design, an existing one, or a starter.

use leptos::{
    prelude::*,
    task::{spawn_local, spawn_local_scoped_with_cancellation},
};
use serde::Deserialize;
use stackform_core::Design;

use super::Shell;
use crate::{
    dialogs::Modal,
    host,
    ui::{Glyph, Icon},
};

/// An entry of catalog/starters/index.json.
#[derive(Clone, Deserialize)]
struct Starter {
    title: String,
    description: String,
    provider: String,
    file: String,
}

#[component]
pub fn Starters() -> impl IntoView {
    let shell = expect_context::<Shell>();
    let starters = RwSignal::new(Vec::<Starter>::new());
    let failure = RwSignal::new(None::<String>);
    let retry = Trigger::new();
    Effect::new(move || {
        retry.track();
        let host = shell.designer.host.get_value();
        spawn_local_scoped_with_cancellation(async move {
            let index = host::json(host.fetch_asset("catalog/starters/index.json").await);
            let reason = index.map(|index| starters.set(index)).err();
            failure
                .set(reason.map(|reason| format!("The starters could not be loaded: {reason}.")));
        });
    });
    let choose = move |starter: Starter| {
        let host = shell.designer.host.get_value();
        spawn_local(async move {
            let text = host.fetch_asset(&format!("catalog/starters/{}", starter.file)).await;
            match host::text(text) {
                _ if failure.is_disposed() => {}
                Ok(text) => shell.start(&text),
                Err(reason) => {
                    failure.set(Some(format!("{} could not be loaded: {reason}.", starter.title)));
                }
            }
        });
    };
    let groups = move || {
        let starters = starters.read();
        let mut providers = Vec::new();
        for starter in starters.iter() {
            let title = provider_title(&starter.provider);
            if !providers.contains(&title) {
                providers.push(title);
            }
        }
        let groups = providers.into_iter().map(|title| {
            let own = starters.iter().filter(|starter| provider_title(&starter.provider) == title);
            let cards = own.cloned().map(|starter| {
                card(None, starter.title.clone(), starter.description.clone(), move || {
                    choose(starter.clone());
                })
            });
            view! {
                <h3>{title.to_owned()}</h3>
                <div class="starter-grid">{cards.collect_view()}</div>
            }
        });
        groups.collect_view()
    };
    view! {
        <div class="starters">
            <div class="starter-grid">
                {card(Some(Glyph::Plus), "Blank design", "Add resources one by one.", move || shell.start(Design::BLANK))}
                {card(Some(Glyph::Folder), "Open a file", "Choose a Pulumi.yaml, or drop it here.", move || shell.pick_file())}
                {card(Some(Glyph::Copy), "Paste YAML", "Bring a program from the clipboard.", move || shell.open_modal(Modal::Paste))}
            </div>
            <Show when=move || failure.read().is_some()>
                <div class="notice" data-tone="error" role="alert">
                    <Icon glyph=Glyph::Error />
                    <p>{failure}</p>
                    <button type="button" class="button small" on:click=move |_| retry.notify()>
                        "Try again"
                    </button>
                </div>
            </Show>
            {groups}
        </div>
    }
}

/// A catalog knows its provider's title, but none is loaded this early.
fn provider_title(provider: &str) -> &str {
    match provider {
        "cpln" => "Control Plane",
        "kubernetes" => "Kubernetes",
        "gcp" | "google-native" => "Google Cloud",
        other => other,
    }
}

fn card(
    glyph: Option<Glyph>,
    title: impl Into<String>,
    description: impl Into<String>,
    choose: impl Fn() + 'static,
) -> AnyView {
    view! {
        <button type="button" class="starter" on:click=move |_| choose()>
            {glyph.map(|glyph| view! { <Icon glyph /> })}
            <span class="two-lines">
                <span>{title.into()}</span>
                <span>{description.into()}</span>
            </span>
        </button>
    }
    .into_any()
}
