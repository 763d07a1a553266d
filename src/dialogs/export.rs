//! The design as a project, a single file or one resource's snippet.

use stackform_core::{
    Severity, export::Target, names::last_step, program::Role, words::count as counted,
};
use stackform_messages::Generated;
use stackform_ui::{Dialog, Glyph, Icon, RadioScope, prelude::*, task::spawn_local};

use super::{problem_notice, unfinished_warning};
use crate::{
    host,
    state::{
        CheckState, Load, PolicyState, use_checks, use_document, use_host, use_selection,
        use_settings,
    },
    widgets::{CopyButton, FailureNotice, legacy_mark},
    workspace::{
        generating::{self, ExportRequest},
        use_focus, use_layout, use_modals, use_navigation, use_saving,
    },
};

#[component]
pub fn ExportDialog() -> AnyView {
    let settings = use_settings();
    let document = use_document();
    let checks = use_checks();
    let layout = use_layout();
    let modals = use_modals();
    let focus = use_focus();
    let navigation = use_navigation();
    let target = RwSignal::new(layout.language.get_untracked());
    let insisted = RwSignal::new(false);
    let errors = Memo::new(move |_| {
        checks.problems.read().iter().filter(|problem| problem.severity == Severity::Error).count()
    });
    let choice = move |one: Target| {
        view! {
            <label class="button">
                <input
                    type="radio"
                    name="export-target"
                    data-autofocus={target.get_untracked() == one}
                    prop:checked=move || target.get() == one
                    on:change=move |_| target.set(one)
                />
                {one.label()}
                {legacy_mark(one)}
            </label>
        }
    };
    let breaches = Memo::new(move |_| {
        document.project.read().problems().iter().filter(|one| one.is_breach()).count()
    });
    let obstacle = Memo::new(move |_| match checks.state.get() {
        _ if settings.fault.read().is_some() => settings.fault.get(),
        CheckState::Refused(refusal) => Some(format!("The YAML must be mended first. {refusal}")),
        CheckState::Catalog(Load::Failed(message)) => Some(message),
        CheckState::Catalog(Load::Pending) => Some("A catalog is still loading.".to_owned()),
        CheckState::Checked if breaches.get() > 0 => Some(match checks.policy.get() {
            PolicyState::Broken(message) => message,
            _ => format!(
                "The design breaches the policy in {}, so it cannot be exported.",
                counted(breaches.get(), "place")
            ),
        }),
        CheckState::Checked if !insisted.get() && !document.unfinished.read().is_empty() => {
            unfinished_warning(document)
        }
        CheckState::Checked => (errors.get() > 0 && !insisted.get()).then(|| {
            format!(
                "The design has {}, so deploying it would be refused.",
                counted(errors.get(), "error")
            )
        }),
    });
    let insist = move |_| {
        insisted.set(true);
        focus.soon(".targets :checked");
    };
    let blocked = move || {
        view! {
            <div class="dialog-body">
                {problem_notice(obstacle)}
                <p class="muted">"Save downloads the YAML as it stands, errors and all."</p>
            </div>
            <div class="dialog-actions" hidden=move || errors.get() == 0 || settings.fault.read().is_some()>
                <button type="button" class="button" hidden=move || breaches.get() != 0 on:click=insist>"Export anyway"</button>
                <button type="button" class="button primary" data-autofocus on:click=move |_| navigation.show_problems()>
                    "Show problems"
                </button>
            </div>
        }
    };
    view! {
        <Dialog title="Export" wide=true on_close=move || modals.close()>
            <Show when=move || obstacle.read().is_none() fallback=blocked>
                <Project target=target>
                    <div class="targets" role="radiogroup" aria-label="Format">
                        <RadioScope>{Target::ALL.into_iter().map(choice).collect_view()}</RadioScope>
                    </div>
                </Project>
            </Show>
        </Dialog>
    }
}

#[component]
fn Project(target: RwSignal<Target>, children: Children) -> AnyView {
    let host = use_host();
    let checks = use_checks();
    let saving = use_saving();
    let retry = Trigger::new();
    // The project's main file calls the team's own code, and the one that is taken alone cannot.
    let [result, alone] = [true, false].map(|is_whole| {
        generating::follow(move || {
            retry.track();
            ExportRequest { target: target.get(), resource: None, is_whole }
        })
    });
    let project = Memo::new(move |_| result.get()?.ok());
    let main_name = move || last_step(target.get().main_file());
    let main_text = Signal::derive(move || Some(alone.get()?.ok()?.main_text().to_owned()));
    let problem = RwSignal::new(None);
    let announce_export = move || {
        if let Some(project) = &*project.read_untracked() {
            host.read_value()
                .exported(target.get_untracked().id(), &generating::files_json(project));
        }
    };
    let download_main = move |_| {
        let Some(text) = main_text.get_untracked() else { return };
        host.read_value().download(untrack(main_name), &text);
        if target.get_untracked() == Target::Yaml && untrack(|| saving.files()).len() == 1 {
            saving.note_kept();
        }
        announce_export();
    };
    let download_project = move |_| {
        let Some(project) = project.get_untracked() else { return };
        let folder = saving.folder_name();
        let host = host.get_value();
        announce_export();
        spawn_local(async move {
            let zipped = host.download_zip(&folder, &generating::files_json(&project)).await;
            problem.set(
                host::text(zipped)
                    .err()
                    .map(|reason| format!("The zip could not be made: {reason}.")),
            );
        });
    };
    let unavailable = move || project.read().is_none() || main_text.read().is_none();
    view! {
        <div class="dialog-body">
            {children()}
            {move || match result.get() {
                None => view! { <p class="project muted">"Generating…"</p> },
                Some(Ok(project)) => contents(project).into_any(),
                Some(Err(failure)) => view! { <FailureNotice failure retry /> },
            }}
            <Snippet target />
            {move || checks.caveat().map(|caveat| view! { <p class="muted">{caveat}</p> })}
            {problem_notice(problem)}
        </div>
        <div class="dialog-actions">
            <CopyButton label=Signal::derive(move || format!("Copy {}", main_name())) text=main_text on_copied=announce_export />
            <button type="button" class="button" disabled=unavailable on:click=download_main>
                <Icon glyph=Glyph::Download />
                {move || format!("Download {}", main_name())}
            </button>
            <button type="button" class="button primary" disabled=unavailable on:click=download_project>
                <Icon glyph=Glyph::Download />
                "Download project (.zip)"
            </button>
        </div>
    }
}

fn contents(project: Generated) -> AnyView {
    let commands = project.commands.join("\n");
    let file = |(path, _): (String, String)| {
        view! {
            <li>
                <Icon glyph=Glyph::File />
                <code class="truncate" title=path.clone()>{path.clone()}</code>
            </li>
        }
    };
    let warning = |warning: String| {
        view! {
            <div class="notice" data-tone="warning">
                <Icon glyph=Glyph::Warning />
                <p>{warning}</p>
            </div>
        }
    };
    view! {
        {project.warnings.into_iter().map(warning).collect_view()}
        <div class="project">
            <div class="dialog-field">
                <h3>"Files"</h3>
                <ul class="boxed">{project.files.into_iter().map(file).collect_view()}</ul>
            </div>
            <div class="dialog-field">
                <div class="row">
                    <h3>"Then run"</h3>
                    <CopyButton class="button ghost small" label="Copy commands" text=Signal::stored(Some(commands.clone())) />
                </div>
                <pre class="boxed">{commands}</pre>
            </div>
        </div>
    }
}

#[component]
fn Snippet(target: RwSignal<Target>) -> AnyView {
    let document = use_document();
    let selection = use_selection();
    let (design, subject) = (document.design.get_untracked(), selection.subject.get_untracked());
    let resources: Vec<_> = design.program().with_role(Role::Resource).collect();
    let Some(first) = resources.iter().find(|one| one.path == subject).or(resources.first()) else {
        return ().into_any();
    };
    let chosen = RwSignal::new(first.name.to_string());
    let result = generating::follow(move || ExportRequest {
        target: target.get(),
        resource: Some(chosen.get()),
        is_whole: false,
    });
    let text = Signal::derive(move || Some(result.get()?.ok()?.main_text().to_owned()));
    let options = resources.iter().map(|one| {
        view! { <option value=one.name.to_string() selected={one.path == first.path}>{one.name.to_string()}</option> }
    });
    view! {
        <div class="dialog-field">
            <label for="snippet-resource">"One resource, with what it needs"</label>
            <div class="snippet">
                <select id="snippet-resource" class="input" on:change=move |event| chosen.set(event_target_value(&event))>
                    {options.collect_view()}
                </select>
                <CopyButton label="Copy snippet" text />
            </div>
        </div>
    }
}
