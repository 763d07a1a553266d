use stackform_core::{links, words::count as counted};
use stackform_ui::{Dialog, prelude::*};
use stackform_yaml::Path;

use super::cancel_button;
use crate::{
    state::use_document,
    workspace::{breadcrumb, use_commands, use_modals, use_navigation},
};

const MAX_LISTED: usize = 50;

/// Asks before deleting something that is referred to, or used by its name.
#[component]
pub fn DeleteDialog(path: Path) -> AnyView {
    let modals = use_modals();
    let document = use_document();
    let navigation = use_navigation();
    let commands = use_commands();
    let design = document.design.get_untracked();
    let target = design.program().owner(&path);
    let links = links::to(design.program(), target);
    let mentions = design.program().mentions_of(target).map(|mention| &mention.path);
    let uses: Vec<_> = mentions.chain(links.iter().map(|link| &link.path)).collect();
    let lead =
        format!("{} to it would be left without a target:", counted(uses.len(), "reference"));
    let places = uses.iter().take(MAX_LISTED).map(|&used_at| {
        let place = used_at.clone();
        view! {
            <li>
                <button type="button" class="link" on:click=move |_| navigation.go_to(&place)>
                    {breadcrumb(&design, used_at)}
                </button>
            </li>
        }
    });
    let places = places.collect_view();
    let keeps_links = RwSignal::new(false);
    let keeping = format!(
        "It exists outside this design, so keep {} to it by name",
        counted(links.len(), "link")
    );
    view! {
        <Dialog title=format!("Delete {}?", target.name) on_close=move || modals.close()>
            <div class="dialog-body">
                <p>{lead}</p>
                <ul class="boxed places">{places}</ul>
                <label class="dialog-check" hidden=links.is_empty()>
                    <input type="checkbox" on:change=move |event| keeps_links.set(event_target_checked(&event)) />
                    {keeping}
                </label>
            </div>
            <div class="dialog-actions">
                {cancel_button(true)}
                <button type="button" class="button danger" on:click=move |_| commands.delete(&path, keeps_links.get_untracked())>
                    "Delete"
                </button>
            </div>
        </Dialog>
    }
}
