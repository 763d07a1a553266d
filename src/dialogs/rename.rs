use stackform_core::{actions, links, program::Role, words::count as counted};
use stackform_ui::{Dialog, Glyph, Icon, prelude::*};
use stackform_yaml::Path;
use web_sys::{FocusEvent, HtmlInputElement, SubmitEvent};

use super::{cancel_button, problem_notice};
use crate::{
    state::{use_additions, use_announcer, use_baseline, use_document, use_editing},
    workspace::{use_focus, use_modals, use_navigation},
};

#[component]
pub fn RenameDialog(path: Path) -> AnyView {
    let announcer = use_announcer();
    let document = use_document();
    let baseline = use_baseline();
    let additions = use_additions();
    let editing = use_editing();
    let modals = use_modals();
    let focus = use_focus();
    let navigation = use_navigation();
    let design = document.base();
    let target = design.program().owner(&path).clone();
    let old_name = target.name.to_string();
    // Pulumi knows a resource by its key, unless it has a `name` of its own.
    let was_opened = baseline
        .design
        .read_untracked()
        .program()
        .with_role(Role::Resource)
        .any(|opened| opened.logical_name() == old_name && !opened.is_read());
    let may_be_deployed =
        was_opened && target.role == Role::Resource && target.part("name").is_none();
    let loses = target.kind.as_ref().and_then(|kind| kind.overlay.removal.loses.clone());
    let references = design.program().mentions_of(&target).count();
    let links = links::to(design.program(), &target).len();
    let (name, alias) = (RwSignal::new(old_name.clone()), RwSignal::new(may_be_deployed));
    let problem = RwSignal::new(None);
    let rename = move |event: SubmitEvent| {
        event.prevent_default();
        let name = name.read_untracked().trim().to_owned();
        if *name == *target.name {
            return modals.close();
        }
        let edits = actions::rename(design.program(), &target, &name, alias.get_untracked());
        if let Err(reason) = edits.and_then(|edits| editing.edit(&edits)) {
            return problem.set(Some(reason));
        }
        let renamed = path.parent().unwrap_or_default().key(name.as_str());
        for paths in [additions.added, additions.visited] {
            for noted in paths.write().iter_mut() {
                *noted = noted.strip_prefix(&path).map_or(noted.clone(), |rest| renamed.join(rest));
            }
        }
        modals.close();
        navigation.select(renamed);
        focus.on_heading();
        announcer.announce(format!("Renamed {} to {name}.", target.name));
    };
    let select_all = |event: FocusEvent| event_target::<HtmlInputElement>(&event).select();
    view! {
        <Dialog title=format!("Rename {old_name}") on_close=move || modals.close()>
            <form on:submit=rename>
                <div class="dialog-body">
                    <label class="dialog-field">
                        <span>"New name"</span>
                        <input
                            class="input"
                            autocomplete="off"
                            spellcheck="false"
                            data-autofocus
                            aria-invalid=move || problem.read().is_some().to_string()
                            aria-describedby=move || problem.read().as_ref().map(|_| "dialog-problem")
                            value=name.get_untracked()
                            on:focus=select_all
                            on:input=move |event| {
                                name.set(event_target_value(&event));
                                problem.set(None);
                            }
                        />
                    </label>
                    {problem_notice(problem)}
                    <p class="muted" hidden={references == 0}>
                        {format!("{} to it will follow.", counted(references, "reference"))}
                    </p>
                    <p class="muted" hidden={links == 0}>
                        {format!("Its Name field stays as it is, and so {} by that name will still hold.", counted(links, "link"))}
                    </p>
                    <div class="notice" data-tone="warning" hidden=!may_be_deployed>
                        <Icon glyph=Glyph::Warning />
                        <div>
                            <p>"If it is deployed, Pulumi would delete it and create it again under the new name."</p>
                            <p>{loses}</p>
                            <label class="dialog-check">
                                <input type="checkbox" prop:checked=alias on:change=move |event| alias.set(event_target_checked(&event)) />
                                "Keep it, by adding an alias"
                            </label>
                        </div>
                    </div>
                </div>
                <div class="dialog-actions">
                    {cancel_button(false)}
                    <button type="submit" class="button primary">"Rename"</button>
                </div>
            </form>
        </Dialog>
    }
}
