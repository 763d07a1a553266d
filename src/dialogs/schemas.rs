//! Loads providers' schemas, and lists those that are loaded.

use stackform_core::words::count as counted;
use stackform_ui::{Dialog, prelude::*, task::spawn_local_scoped_with_cancellation};

use super::{problem_notice, progress_bar};
use crate::{
    state::{Catalogs, use_announcer, use_catalogs, use_document, use_host, use_selection},
    workspace::{Files, uncovered_package, use_focus, use_modals, use_receiving},
};

/// Once all of `load` are in use, it closes and goes on to the files that came with them.
pub fn dialog(load: Files, then: Files) -> AnyView {
    let host = use_host();
    let announcer = use_announcer();
    let catalogs = use_catalogs();
    let modals = use_modals();
    let focus = use_focus();
    let receiving = use_receiving();
    let (reading, share) = (RwSignal::new(None::<String>), RwSignal::new(None));
    let problem = RwSignal::new(None);
    spawn_local_scoped_with_cancellation(async move {
        let mut loaded = Vec::new();
        for file in load.take() {
            reading.set(Some(format!("Reading {}", file.name())));
            share.set(None);
            let started = catalogs.schemas.read(&file, Some(share));
            started.cancel_on_cleanup();
            match catalogs.take_schema(started).await {
                Ok(name) => {
                    host.read_value().schema_changed(&name, true);
                    let (title, contents) = untrack(|| described(catalogs, &name));
                    loaded.push(format!("Loaded {title}: {contents}."));
                }
                Err(reason) => {
                    reading.set(None);
                    return problem.set(Some(format!("{}: {reason}", file.name())));
                }
            }
        }
        if !loaded.is_empty() {
            modals.close();
            announcer.announce(loaded.join(" "));
            focus.on_heading();
            receiving.receive(then.take());
        }
    });
    let row = move |name: String| {
        let (title, contents) = described(catalogs, &name);
        let label = format!("Remove {title}");
        let remove = move |_| {
            catalogs.remove_schema(&name);
            host.read_value().schema_changed(&name, false);
            focus.soon("dialog [data-autofocus]");
        };
        view! {
            <li>
                <span class="two-lines">
                    <span>{title}</span>
                    <span>{contents}</span>
                </span>
                <button type="button" class="button small" aria-label=label on:click=remove>"Remove"</button>
            </li>
        }
    };
    let rows =
        move || catalogs.schemas.brought.get().into_iter().map(|one| row(one.name)).collect_view();
    let busy = move || reading.read().is_some();
    view! {
        <Dialog title="Provider schemas" on_close=move || modals.close()>
            <div class="dialog-body">
                <p>
                    "A provider's schema gives its resources forms, checks and exports. \
                    Save it with this command, then choose the file or drop it here."
                </p>
                <pre class="boxed">{format!("pulumi package get-schema {0} > {0}.json", wanted())}</pre>
                <p>"A file of custom resource definitions (CRDs) does the same for the objects of their kinds."</p>
                <ul class="dialog-rows" aria-label="Loaded schemas" hidden=move || catalogs.schemas.brought.read().is_empty()>
                    {rows}
                </ul>
                {move || reading.get().map(|label| progress_bar(label, share))}
                {problem_notice(problem)}
            </div>
            <div class="dialog-actions">
                <button type="button" class="button" on:click=move |_| modals.close()>
                    {move || if busy() { "Cancel" } else { "Done" }}
                </button>
                <button type="button" class="button primary" data-autofocus disabled=busy on:click=move |_| receiving.pick_file()>
                    "Choose a schema…"
                </button>
            </div>
        </Dialog>
    }
}

/// The package of the open page's type if that lacks a schema, or else an example.
fn wanted() -> String {
    let document = use_document();
    let selection = use_selection();
    untrack(|| uncovered_package(&document.design.read(), &selection.subject.read()))
        .unwrap_or_else(|| "cloudflare".to_owned())
}

/// A package's title and version, and what is in it.
fn described(catalogs: Catalogs, name: &str) -> (String, String) {
    let catalog = catalogs.loaded.read();
    let count = |is_function| catalog.tokens(name, is_function).count();
    // The provider resource is among the tokens.
    let types = counted(count(false).saturating_sub(1), "resource type");
    let title = catalog.package(name).map(|package| {
        format!("{} {}", package.title, package.version.as_deref().unwrap_or_default())
    });
    let title = title.as_deref().unwrap_or(name).trim_end().to_owned();
    match count(false) + count(true) {
        1 => (title, "Definitions of custom resources".to_owned()),
        _ => (title, format!("{types} and {}", counted(count(true), "function"))),
    }
}
