use leptos::prelude::*;
use stackform_yaml::Path;

use super::cancel_button;
use crate::{
    shell::{Shell, breadcrumb},
    ui::{Dialog, counted},
};

const MAX_LISTED: usize = 50;

/// Asks before deleting something that is referred to.
#[component]
pub fn DeleteDialog(path: Path) -> impl IntoView {
    let shell = expect_context::<Shell>();
    let design = shell.designer.design.get_untracked();
    let target = design.program().owner(&path);
    let mentions: Vec<_> = design.program().mentions_of(target).collect();
    let lead =
        format!("{} to it would be left without a target:", counted(mentions.len(), "reference"));
    let places = mentions.iter().take(MAX_LISTED).map(|mention| {
        let place = mention.path.clone();
        view! {
            <li>
                <button type="button" class="link" on:click=move |_| shell.go_to(&place)>
                    {breadcrumb(&design, &mention.path)}
                </button>
            </li>
        }
    });
    let places = places.collect_view();
    view! {
        <Dialog title=format!("Delete {}?", target.name) on_close=move || shell.close_modal()>
            <div class="dialog-body">
                <p>{lead}</p>
                <ul class="boxed places">{places}</ul>
            </div>
            <div class="dialog-actions">
                {cancel_button(shell, true)}
                <button type="button" class="button danger" on:click=move |_| shell.delete(&path)>"Delete"</button>
            </div>
        </Dialog>
    }
}
