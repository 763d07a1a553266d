//! What the design is compared with.

use stackform_core::Design;
use stackform_ui::{html, prelude::*, task::spawn_local};

use crate::{
    host,
    state::{Compared, use_baseline, use_catalogs, use_document},
    views::parts::notice,
    workspace::{read_file, use_focus},
};

/// The earlier design. It may use providers that the open one does not.
pub fn old_design() -> Memo<Design> {
    let catalogs = use_catalogs();
    let baseline = use_baseline();
    let document = use_document();
    let old = Memo::new(move |_| match &*baseline.compared.read() {
        Some(Compared::Earlier { project, .. }) => {
            project.design_in(document.stack.get().as_deref()).with_catalog(&catalogs.loaded.read())
        }
        Some(Compared::Stack(name)) => document.project.read().design_in(Some(name)).clone(),
        None => baseline.design.get(),
    });
    Effect::new(move || catalogs.fetch_for(&old.get()));
    old
}

pub fn chooser(is_new: Memo<bool>) -> AnyView {
    let document = use_document();
    let catalogs = use_catalogs();
    let baseline = use_baseline();
    let focus = use_focus();
    let (picker, problem) = (NodeRef::<html::Input>::new(), RwSignal::new(None::<String>));
    let choose = move |compared: Option<Compared>| {
        problem.set(None);
        baseline.compared.set(compared);
        focus.soon(".changes-summary");
    };
    let picked = move |_| {
        let Some(input) = picker.get_untracked() else { return };
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        input.set_value("");
        spawn_local(async move {
            let bytes = read_file(&file).await.map_err(|error| host::reason(&error));
            if problem.is_disposed() {
                return;
            }
            let catalog = catalogs.loaded.get_untracked();
            let design = bytes.and_then(|bytes| {
                let text = stackform_yaml::decode(&bytes)
                    .map_err(|error| stackform_core::secrets::syntax_refusal(&error));
                text.and_then(|text| Design::open(&text, &catalog)).map_err(|why| why.to_string())
            });
            match design {
                Ok(design) => {
                    let project = document.project.read_untracked().with_design(&design);
                    choose(Some(Compared::Earlier { name: file.name(), project }));
                }
                Err(why) => problem.set(Some(format!("{} cannot be compared. {why}", file.name()))),
            }
        });
    };
    let mark = move |_| {
        let name = "the design as you marked it".to_owned();
        choose(Some(Compared::Earlier { name, project: document.project.get_untracked() }));
    };
    let against = move || match (&*baseline.compared.read(), &baseline.origin.read().file_name) {
        (Some(Compared::Earlier { name, .. }), _) => format!("Compared with {name}."),
        (Some(Compared::Stack(other)), _) => {
            format!("From the stack {other} to {}.", document.stack.get().unwrap_or_default())
        }
        _ if is_new.get() => "This design began here, so all of it is new.".to_owned(),
        (_, name) => {
            format!("Compared with {} as opened.", name.as_deref().unwrap_or("the design"))
        }
    };
    view! {
        <div class="changes-against">
            <p class="muted">{against}</p>
            <button type="button" class="link" on:click=move |_| _ = picker.get_untracked().map(|input| input.click())>
                "Compare with a file…"
            </button>
            <button type="button" class="link" on:click=mark>"Compare from here on"</button>
            <button type="button" class="link" hidden=move || baseline.compared.read().is_none() on:click=move |_| choose(None)>
                "Back to as opened"
            </button>
            <input type="file" accept=".yaml,.yml,.json" hidden node_ref=picker on:change=picked />
        </div>
        {move || problem.get().map(|text| view! { <div role="alert">{notice("error", text.into_any())}</div> })}
    }
}
