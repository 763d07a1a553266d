//! Lays the panes out.

use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};

use super::{
    Pane, Shell, Starters, heading::Heading, outline::Outline, problems::Problems, shortcuts,
    toolbar::Toolbar,
};
use crate::{
    code::CodePane,
    dialogs::Modals,
    form::Form,
    host,
    lazy::{Draw, drawn, part},
    state::{Designer, Load, Status},
    ui::{Glyph, Icon},
};

impl Pane {
    fn name(self) -> &'static str {
        match self {
            Self::Outline => "outline",
            Self::Form => "form",
            Self::Code => "code",
        }
    }
}

#[component]
pub fn Frame() -> impl IntoView {
    let shell = expect_context::<Shell>();
    Effect::new(move || shell.choose_subject());
    let has_had_dialog = Memo::new(move |had| had == Some(&true) || shell.modal.read().is_some());
    let dragging = RwSignal::new(false);
    view! {
        <div
            class="designer"
            class:with-code=shell.code_open
            data-view=move || shell.pane.get().name()
            tabindex="-1"
            node_ref=shell.root
            on:keydown=move |event| shortcuts::key(shell, &event)
            on:beforeinput=move |event| shortcuts::menu_command(shell, &event)
            on:paste=move |event| shell.pasted(&event)
            on:dragover=move |event| dragging.set(shell.accepts_drag(&event))
            on:dragleave=move |_| dragging.set(false)
            on:drop=move |event| {
                dragging.set(false);
                shell.dropped(&event);
            }
        >
            <Toolbar />
            {super::policy::fault(shell.designer)}
            <Show when=move || shell.started.get() fallback=Welcome>
                <Workspace />
            </Show>
            <slot name="notice"></slot>
            <input
                type="file"
                multiple
                hidden
                node_ref=shell.picker
                on:change=move |_| shell.picked()
            />
            <div class="drop-target" hidden=move || !dragging.get()>
                "Drop a Pulumi program, files to import, or a provider's schema"
            </div>
            {move || has_had_dialog.get().then(|| drawn(|| part!(dialogs, Draw, || Modals().into_any())))}
            <Toast />
        </div>
    }
}

#[component]
fn Welcome() -> impl IntoView {
    let readonly = expect_context::<Designer>().readonly;
    view! {
        <div class="welcome">
            <Show when=move || !readonly.get() fallback=|| view! { <p>"No design is open."</p> }>
                <h2>"Design it here. Deploy it with Pulumi."</h2>
                <p>
                    "Fill in forms, see mistakes as you type, and leave with Pulumi YAML or a program."
                    <span class="privacy">" There is no account, and nothing leaves this page."</span>
                </p>
                <Starters />
            </Show>
        </div>
    }
}

#[component]
fn Workspace() -> impl IntoView {
    let shell = expect_context::<Shell>();
    let status = shell.designer.status;
    let loading = Memo::new(move |_| *status.read() == Status::Catalog(Load::Pending));
    let scroller = NodeRef::<leptos::html::Div>::new();
    Effect::new(move || {
        if shell.view.get().is_none() {
            shell.designer.subject.track();
        }
        if let (Some(scroller), None) = (scroller.get(), &*shell.designer.reveal.read_untracked()) {
            scroller.set_scroll_top(0);
        }
    });
    let switch = move |pane: Pane, label: &'static str| {
        view! {
            <button
                type="button"
                class="tab"
                data-view=pane.name()
                aria-pressed=move || (shell.pane.get() == pane).to_string()
                on:click=move |_| shell.pane.set(pane)
            >
                {label}
            </button>
        }
    };
    view! {
        <div class="views tabs" role="group" aria-label="View">
            {switch(Pane::Outline, "Outline")}
            {switch(Pane::Form, "Form")}
            {switch(Pane::Code, "Code")}
        </div>
        <div class="panes">
            <Outline />
            <div class="subject">
                <Heading />
                <Obstacle />
                {super::uncovered::offer(shell)}
                {super::secret_notice::notice(shell)}
                <div class="form-pane" node_ref=scroller>
                    <Show
                        when=move || !loading.get()
                        fallback=|| view! { <p class="empty">"Loading the catalog…"</p> }
                    >
                        <For
                            each=move || [(shell.openings.get(), shell.view.get())]
                            key=|shown| *shown
                            children=|(_, view)| match view {
                                Some(view) => view! { <div class="view">{view.draw()}</div> }.into_any(),
                                None => Form().into_any(),
                            }
                        />
                    </Show>
                </div>
            </div>
            <CodePane />
        </div>
        <Problems />
    }
}

/// Says what stands in the way of a verdict.
#[component]
fn Obstacle() -> impl IntoView {
    let shell = expect_context::<Shell>();
    let notice = |message: String, action: String, act: Box<dyn Fn()>| {
        view! {
            <div class="notice" data-tone="error">
                <Icon glyph=Glyph::Error />
                <p>{message}</p>
                <button type="button" class="button small" on:click=move |_| act()>
                    {action}
                </button>
            </div>
        }
    };
    move || match shell.designer.status.get() {
        Status::Refused(refusal) => Some(notice(
            format!("{} The form is read-only until the YAML is mended.", refusal.message),
            format!("Go to line {}", refusal.line),
            Box::new(move || shell.go_to_line(refusal.line)),
        )),
        Status::Catalog(Load::Failed(message)) => Some(notice(
            format!("{message} The design cannot be checked without it."),
            "Try again".to_owned(),
            Box::new(move || {
                shell.designer.catalogs.retry();
                shell.focus_heading();
            }),
        )),
        Status::Checked | Status::Catalog(Load::Pending) => None,
    }
}

#[component]
fn Toast() -> impl IntoView {
    let message = expect_context::<Designer>().announcement;
    Effect::new(move || {
        let length = message.read().len().min(200) as i32;
        if length > 0 {
            spawn_local_scoped_with_cancellation(async move {
                host::pause(3000 + 40 * length).await;
                message.set(String::new());
            });
        }
    });
    view! {
        <div class="toast" role="status">
            {move || {
                let text = message.get();
                (!text.is_empty()).then(|| view! { <p>{text}</p> })
            }}
        </div>
    }
}
