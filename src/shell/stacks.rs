//! The choice of stack, and what is said above a plan or a state.

use stackform_ui::{Glyph, Icon, prelude::*};

use crate::{
    state::{use_baseline, use_document},
    workspace::use_receiving,
};

pub fn switcher() -> AnyView {
    let document = use_document();
    let names = Memo::new(move |_| {
        document.project.read().stacks().map(|stack| stack.name().to_owned()).collect::<Vec<_>>()
    });
    let option = move |name: String| {
        let own = name.clone();
        let is_chosen = move || document.stack.read().as_deref() == Some(&*own);
        view! { <option value=name.clone() prop:selected=is_chosen>{name.clone()}</option> }
    };
    let choose = move |event| document.choose_stack(Some(&event_target_value(&event)));
    let draw = move || {
        let options = Some(names.get()).filter(|names| !names.is_empty())?.into_iter().map(option);
        Some(view! {
            <select class="input stack-switcher" aria-label="Stack" title="The stack whose values are shown" on:change=choose>
                {options.collect_view()}
            </select>
        })
    };
    draw.into_any()
}

pub fn recording_notice() -> AnyView {
    let (document, baseline, receiving) = (use_document(), use_baseline(), use_receiving());
    let files = move || {
        baseline.origin.read().files.iter().map(|one| one.file().clone()).collect::<Vec<_>>()
    };
    let draw = move || {
        let provenance =
            document.is_recording.get().then(|| document.project.read().recording().cloned())??;
        Some(view! {
            <div class="notice" data-tone=if provenance.notes.is_empty() { "info" } else { "warning" }>
                <Icon glyph=Glyph::Lock />
                <p>{format!("This is what {} records of a program. Mend its problems in the program. {}", provenance.file, provenance.notes.join(" "))}</p>
                <button type="button" class="button small" hidden=move || document.readonly.get() on:click=move |_| receiving.import(untrack(files))>
                    "Import as a design"
                </button>
            </div>
        })
    };
    draw.into_any()
}
