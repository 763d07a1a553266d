//! Lays the panes out.

use stackform_ui::{Glyph, Icon, prelude::*, task::spawn_local_scoped_with_cancellation};
use stackform_yaml::Segment;

use super::{heading::Heading, outline::Outline, shortcuts::Shortcuts, toolbar::Toolbar};
use crate::{
    code::CodePane,
    form::Form,
    host,
    lazy::{Draw, drawn, part},
    state::{
        CheckState, Load, use_announcer, use_catalogs, use_checks, use_document, use_selection,
    },
    views,
    widgets::Starters,
    workspace::{Pane, use_focus, use_layout, use_navigation, use_receiving},
};

#[component]
pub fn Frame() -> AnyView {
    let layout = use_layout();
    let focus = use_focus();
    let navigation = use_navigation();
    let receiving = use_receiving();
    Effect::new(move || navigation.choose_subject());
    let shortcuts = Shortcuts::from_context();
    let dragging = RwSignal::new(false);
    view! {
        <div
            class="designer"
            class:with-code=move || layout.code_open().get()
            data-view=move || layout.pane.get().name()
            tabindex="-1"
            node_ref=focus.root
            on:keydown=move |event| shortcuts.key(&event)
            on:beforeinput=move |event| shortcuts.menu_command(&event)
            on:paste=move |event| receiving.pasted(&event)
            on:dragover=move |event| dragging.set(receiving.accepts_drag(&event))
            on:dragleave=move |_| dragging.set(false)
            on:drop=move |event| {
                dragging.set(false);
                receiving.dropped(&event);
            }
        >
            <Toolbar />
            {super::policy::fault()}
            <Show when=move || layout.started.get() fallback=Welcome>
                <Panes />
            </Show>
            <slot name="notice"></slot>
            <input
                type="file"
                multiple
                hidden
                node_ref=receiving.picker
                on:change=move |_| receiving.picked()
            />
            <div class="drop-target" hidden=move || !dragging.get()>
                "Drop a Pulumi project or a plan, files to import, or a provider's schema"
            </div>
            {super::dialogs::dialogs()}
            <Toast />
        </div>
    }
}

#[component]
fn Welcome() -> AnyView {
    let readonly = use_document().readonly;
    view! {
        <div class="welcome">
            <Show when=move || !readonly.get() fallback=|| view! { <p>"No design is open."</p> }>
                <h2>"Design it here. Deploy it with Pulumi."</h2>
                <p>
                    "Fill in forms, see mistakes as you type, and leave with Pulumi YAML or a program."
                    <span class="privacy">" There is no account, and nothing leaves this page."</span>
                </p>
                {drawn(|| part!(starters, Draw, Starters))}
            </Show>
        </div>
    }
}

#[component]
fn Panes() -> AnyView {
    let checks = use_checks();
    let selection = use_selection();
    let layout = use_layout();
    let navigation = use_navigation();
    let loading = checks.is_form_pending;
    let document = use_document();
    let has_stacks = Memo::new(move |_| document.stack.read().is_some());
    let is_config = Memo::new(
        move |_| matches!(selection.subject.read().segments(), [Segment::Key(key)] if key.eq_ignore_ascii_case("config")),
    );
    let scroller = NodeRef::<stackform_ui::html::Div>::new();
    Effect::new(move || {
        if layout.view.get().is_none() {
            selection.subject.track();
        }
        if let (Some(scroller), None) = (scroller.get(), &*selection.reveal.read_untracked()) {
            scroller.set_scroll_top(0);
        }
    });
    let switch = move |pane: Pane, label: &'static str| {
        view! {
            <button
                type="button"
                class="tab"
                data-view=pane.name()
                aria-pressed=move || (layout.pane.get() == pane).to_string()
                on:click=move |_| layout.pane.set(pane)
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
                {super::stacks::recording_notice()}
                {super::uncovered::notice()}
                {super::secret_notice::notice()}
                <div class="form-pane" node_ref=scroller>
                    <Show
                        when=move || !loading.get()
                        fallback=|| view! { <p class="empty">"Loading the catalog…"</p> }
                    >
                        <For
                            each=move || [(navigation.form_version.get(), layout.view.get(), has_stacks.get())]
                            key=|shown| *shown
                            children=move |(_, view, _)| match view {
                                Some(view) => view! { <div class="view">{views::draw(view)}</div> },
                                None => (move || is_config.get().then(views::config_table), Form()).into_any(),
                            }
                        />
                    </Show>
                </div>
            </div>
            <CodePane />
        </div>
        {super::problems::pane()}
    }
}

/// Says what stands in the way of a verdict.
#[component]
fn Obstacle() -> AnyView {
    let navigation = use_navigation();
    let catalogs = use_catalogs();
    let checks = use_checks();
    let focus = use_focus();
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
    let draw = move || match checks.state.get() {
        CheckState::Refused(refusal) => Some(notice(
            format!("{} The form is read-only until the YAML is mended.", refusal.message),
            format!("Go to line {}", refusal.line),
            Box::new(move || navigation.go_to_line(refusal.line)),
        )),
        CheckState::Catalog(Load::Failed(message)) => Some(notice(
            format!("{message} The design cannot be checked without it."),
            "Try again".to_owned(),
            Box::new(move || {
                catalogs.retry();
                focus.on_heading();
            }),
        )),
        CheckState::Checked | CheckState::Catalog(Load::Pending) => None,
    };
    draw.into_any()
}

#[component]
fn Toast() -> AnyView {
    let message = use_announcer().message;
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
