//! Keeps the YAML editor in step with the design and with the form's focus.

use stackform_core::export::Target;
use stackform_ui::{Glyph, Icon, html, prelude::*, task::spawn_local};
use stackform_yaml::Path;
use wasm_bindgen::JsCast;

use super::{
    offsets::{self, Offsets},
    source::{Exported, YamlSource},
};
use crate::{
    host::{self, YamlEditor},
    state::{
        CheckState, Checks, OpenDocument, use_additions, use_checks, use_document, use_host,
        use_selection,
    },
    workspace::{Pane, use_layout},
};

#[component]
pub fn YamlPanel() -> AnyView {
    let host = use_host();
    let language = use_layout().language;
    let shown = Memo::new(move |_| language.get() == Target::Yaml);
    let parent = NodeRef::<html::Div>::new();
    let failure = RwSignal::new(None::<String>);
    let owner = Owner::current().map(|owner| owner.downgrade());
    let text = StoredValue::new(String::new());
    Effect::new(move || {
        let Some(parent) = parent.get() else { return };
        let (host, source) = (host.get_value(), YamlSource::new(text));
        let owner = owner.clone();
        spawn_local(async move {
            let editor = host
                .edit_yaml(&parent, Exported(Box::new(source)).into())
                .await
                .map(JsCast::unchecked_into::<YamlEditor>);
            match (
                editor,
                owner.and_then(|owner| owner.upgrade()).filter(|_| !failure.is_disposed()),
            ) {
                (Ok(editor), Some(owner)) => owner.with(|| connect(editor, text, shown)),
                (Ok(editor), None) => editor.destroy(),
                (Err(error), _) => failure.set(Some(host::reason(&error))),
            }
        });
    });
    view! {
        <div class="editor" hidden=move || !shown.get() node_ref=parent></div>
        <Show when=move || shown.get() && failure.read().is_some()>
            <div class="notice" data-tone="error" role="alert">
                <Icon glyph=Glyph::Error />
                <p>"The editor could not be loaded. The form and Save still work. " {failure}</p>
            </div>
        </Show>
    }
}

/// What the editor should keep in sight.
struct Interest {
    subject: Path,
    /// The focused field, and where it starts.
    field: Option<(Path, usize)>,
    /// A hidden editor cannot scroll, so it does when any of these changes.
    in_view: (bool, Pane, bool),
}

impl Interest {
    /// Leaving a field is no reason to scroll back to the top of its resource.
    fn has_moved_from(&self, previous: &Self) -> bool {
        self.subject != previous.subject
            || self.in_view != previous.in_view
            || (self.field.is_some() && self.field != previous.field)
    }
}

fn connect(editor: YamlEditor, text: StoredValue<String>, shown: Memo<bool>) {
    let document = use_document();
    let checks = use_checks();
    let selection = use_selection();
    let additions = use_additions();
    let layout = use_layout();
    let editor = LocalValue::new_local(editor);
    on_cleanup(move || _ = editor.try_with_value(YamlEditor::destroy));

    // One effect, because the lines to tint are only known once the editor has the new text.
    Effect::new(move |previous: Option<Interest>| {
        let editor = editor.get_value();
        document.with_text(|now| {
            if *text.read_value() != now {
                let (from, to, insert) = offsets::difference(&text.read_value(), now);
                now.clone_into(&mut text.write_value());
                editor.replace(from, to, &insert);
            }
        });
        let (subject, focused) = (selection.subject.get(), selection.focused.get());
        let (from, to) =
            lines_of(document, checks, focused.as_ref().unwrap_or(&subject)).unwrap_or_default();
        editor.highlight(from, if focused.is_some() { to } else { from });
        let field = focused.map(|path| (path, from));
        let now = Interest {
            subject,
            field,
            in_view: (shown.get(), layout.pane.get(), layout.code_open().get()),
        };
        if previous.is_none_or(|previous| now.has_moved_from(&previous)) {
            editor.scroll_to(from, now.field.is_none());
        }
        now
    });
    Effect::new(move || {
        editor.read_value().set_readonly(document.readonly.get() || document.is_recording.get());
    });
    Effect::new(move || {
        checks.problems.track();
        document.stack.track();
        checks.partial.result.track();
        checks.state.track();
        additions.added.track();
        additions.visited.track();
        document.locked.track();
        editor.read_value().refresh_marks();
    });
    Effect::new(move || {
        if let Some(line) = layout.wanted_line.get() {
            layout.wanted_line.set(None);
            let editor = editor.get_value();
            // The pane may only now be coming into view.
            request_animation_frame(move || editor.focus_line(line));
        }
    });
}

/// The editor's range for a field. An absent field has the first line of its nearest ancestor.
fn lines_of(document: OpenDocument, checks: Checks, path: &Path) -> Option<(usize, usize)> {
    if path.is_empty() || matches!(*checks.state.read(), CheckState::Refused(_)) {
        return None;
    }
    let design = document.design.read();
    let tree = design.document();
    let span = tree.entry_span(path).unwrap_or_else(|| tree.locate(path));
    Some(Offsets::of(design.text()).range_to_editor(span.start..span.end))
}
