//! The ways to begin: a blank design, an existing one, or a starter.

use serde::Deserialize;
use stackform_core::{Companions, Design, Project, platforms, words};
use stackform_messages::CompanionTexts;
use stackform_ui::{
    Glyph, Icon,
    prelude::*,
    task::{spawn_local, spawn_local_scoped_with_cancellation},
};

use crate::{
    host::{self, Host},
    lazy::waiting,
    state::{Load, PolicyState, use_catalogs, use_checks, use_document, use_host, use_settings},
    workspace::{Modal, use_modals, use_opening, use_receiving},
};

/// An entry of catalog/starters/index.json, or one of the host's.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Starter {
    title: String,
    description: String,
    /// The heading that it stands under. One of ours has a provider instead.
    group: String,
    provider: String,
    /// Ours have a file, which is fetched when it is needed.
    file: String,
    text: Option<String>,
    companions: CompanionTexts,
    /// Among the host's, this stands for all of ours.
    bundled: bool,
}

impl Starter {
    fn is_hosts(&self) -> bool {
        self.file.is_empty()
    }

    fn heading(&self) -> &str {
        if !self.group.is_empty() {
            return &self.group;
        }
        let platform =
            platforms::ALL.iter().find(|platform| platform.packages.contains(&&*self.provider));
        platform.map_or(&self.provider, |platform| platform.label)
    }

    async fn text(&self, host: &Host) -> Result<String, String> {
        match &self.text {
            Some(text) => Ok(text.clone()),
            None => host::text(host.fetch_asset(&format!("catalog/starters/{}", self.file)).await),
        }
    }
}

/// The host's or ours, and under a policy only those that it allows, with its values in them.
async fn offered(host: Host, open: Design, hosts: Option<String>) -> Result<Vec<Starter>, String> {
    let listed: Vec<Starter> = match hosts {
        Some(json) => serde_json::from_str(&json).map_err(|error| error.to_string())?,
        None => vec![Starter { bundled: true, ..Starter::default() }],
    };
    let mut starters = Vec::new();
    for starter in listed {
        match starter.bundled {
            true => starters.extend(host::json::<Vec<Starter>>(
                host.fetch_asset("catalog/starters/index.json").await,
            )?),
            false => starters.push(starter),
        }
    }
    if open.policy().is_some() {
        for starter in &mut starters {
            starter.text = under_policy(&open, &starter.text(&host).await?);
        }
        starters.retain(|starter| starter.text.is_some());
    }
    Ok(starters)
}

/// Without the other files of its project, which no starter shares.
fn alone(open: &Design) -> Design {
    Project::new(open, []).with(open, &Companions::default()).design().clone()
}

/// A starter's text with the policy's values, unless it has a type that the policy refuses.
fn under_policy(open: &Design, text: &str) -> Option<String> {
    let Ok(starter) = open.with_text(text) else {
        return Some(text.to_owned());
    };
    let is_refused = starter.breaches().any(|breach| breach.code == "policy/type");
    (!is_refused).then(|| starter.with_presets().text().to_owned())
}

#[component]
pub fn Starters() -> AnyView {
    let host = use_host();
    let settings = use_settings();
    let document = use_document();
    let catalogs = use_catalogs();
    let checks = use_checks();
    let modals = use_modals();
    let opening = use_opening();
    let receiving = use_receiving();
    let starters = RwSignal::new(Vec::<Starter>::new());
    let failure = RwSignal::new(None::<String>);
    let retry = Trigger::new();
    // `PolicyState` is the same from one policy in force to the next.
    let policy =
        Memo::new(move |_| document.design.read().policy().map(|one| one.text().to_owned()));
    Effect::new(move || {
        retry.track();
        policy.track();
        let hosts = settings.starters.get();
        starters.set(Vec::new());
        if *checks.policy.read() == PolicyState::Waiting {
            return failure.set(match catalogs.awaited_by(&document.design.read()) {
                Some(Load::Failed(message)) => Some(message),
                _ => None,
            });
        }
        spawn_local_scoped_with_cancellation(async move {
            let reason = offered(host.get_value(), alone(&document.base()), hosts)
                .await
                .map(|all| starters.set(all))
                .err();
            failure
                .set(reason.map(|reason| format!("The starters could not be loaded: {reason}.")));
        });
    });
    let choose = move |starter: Starter| {
        let host = host.get_value();
        spawn_local(async move {
            let text = starter.text(&host).await;
            let Some(catalog) = catalogs.loaded.try_get_untracked() else { return };
            match text.and_then(|text| Ok((text, starter.companions.read(&catalog)?))) {
                _ if failure.is_disposed() => {}
                Ok((text, companions)) => opening.start(&text, companions),
                Err(reason) => {
                    failure.set(Some(format!("{} could not be loaded: {reason}.", starter.title)));
                }
            }
        });
    };
    let groups = move |of_host: bool| {
        let starters = starters.read();
        let starters: Vec<_> = starters.iter().filter(|one| one.is_hosts() == of_host).collect();
        let mut headings = Vec::new();
        for starter in &starters {
            if !headings.contains(&starter.heading()) {
                headings.push(starter.heading());
            }
        }
        let groups = headings.into_iter().map(|title| {
            let own = starters.iter().copied().filter(|starter| starter.heading() == title);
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
    let try_again = move |_| {
        catalogs.retry();
        retry.notify();
    };
    view! {
        <div class="starters">
            <Show when=move || *checks.policy.read() == PolicyState::Waiting && failure.read().is_none()>{waiting()}</Show>
            {move || groups(true)}
            <h3 hidden=move || !starters.read().iter().any(Starter::is_hosts)>"Other ways to begin"</h3>
            <div class="starter-grid">
                {card(Some(Glyph::Plus), "Blank design", "Add resources one by one.", move || opening.start(Design::BLANK, Companions::default()))}
                {card(Some(Glyph::Folder), "Open a folder", "A project with all of its stacks. Or drop it here.", move || receiving.pick_folder())}
                {card(Some(Glyph::File), "Open a file", "A Pulumi.yaml, or the plan of any program.", move || receiving.pick_file())}
                {card(Some(Glyph::Download), "Import", import_sources(), move || receiving.import(Vec::new()))}
                {card(Some(Glyph::Copy), "Paste YAML", "Bring a program from the clipboard.", move || modals.open(Modal::Paste))}
            </div>
            <Show when=move || failure.read().is_some()>
                <div class="notice" data-tone="error" role="alert">
                    <Icon glyph=Glyph::Error />
                    <p>{failure}</p>
                    <button type="button" class="button small" on:click=try_again>
                        "Try again"
                    </button>
                </div>
            </Show>
            {move || groups(false)}
        </div>
    }
}

/// The formats' own labels are in the import's tables, which are no part of the first load.
fn import_sources() -> String {
    let mut sources = vec!["Compose"];
    sources.extend(platforms::ALL.iter().map(|platform| platform.label));
    format!("From {}.", words::join_or(sources))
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
}
