//! Makes the handles, and hands each out by context.

use stackform_ui::prelude::*;

use super::{
    commands::Commands, focus::Focus, layout::Layout, modals::Modals, navigation::Navigation,
    opening::Opening, receiving::Receiving, saving::Saving, secret_notices::SecretNotices,
};
use crate::state::State;

/// Every handle, as `State` has those of the design.
#[derive(Clone, Copy)]
pub struct Workspace {
    pub layout: Layout,
    pub modals: Modals,
    pub focus: Focus,
    pub navigation: Navigation,
    pub secret_notices: SecretNotices,
    pub commands: Commands,
    pub saving: Saving,
    pub opening: Opening,
    pub receiving: Receiving,
}

impl Workspace {
    pub fn provide(state: &State) -> Self {
        let State { host, announcer, document, additions, editing, loading, .. } = *state;
        let origin = state.baseline.origin;
        let layout = Layout::new();
        let modals = Modals::default();
        let focus = Focus { root: NodeRef::new() };
        let navigation = Navigation::new(state, layout, modals, focus);
        let secret_notices =
            SecretNotices { current: RwSignal::new(None), design: document.design, announcer };
        let commands = Commands {
            document,
            origin,
            editing,
            additions,
            announcer,
            navigation,
            secret_notices,
        };
        let saving = Saving { document, origin, announcer, host, kept: StoredValue::default() };
        let opening = Opening {
            loading,
            catalog: state.catalogs.loaded,
            host,
            navigation,
            saving,
            secret_notice: secret_notices.current,
        };
        let receiving = Receiving {
            picker: NodeRef::new(),
            opening,
            modals,
            editing,
            catalogs: state.catalogs,
            readonly: document.readonly,
            announcer,
            host,
        };
        let workspace = Self {
            layout,
            modals,
            focus,
            navigation,
            secret_notices,
            commands,
            saving,
            opening,
            receiving,
        };
        provide_context(workspace);
        workspace
    }
}

#[inline(never)]
fn workspace() -> Workspace {
    expect_context()
}

pub fn use_layout() -> Layout {
    workspace().layout
}

pub fn use_modals() -> Modals {
    workspace().modals
}

pub fn use_focus() -> Focus {
    workspace().focus
}

pub fn use_navigation() -> Navigation {
    workspace().navigation
}

pub fn use_secret_notices() -> SecretNotices {
    workspace().secret_notices
}

pub fn use_commands() -> Commands {
    workspace().commands
}

pub fn use_saving() -> Saving {
    workspace().saving
}

pub fn use_opening() -> Opening {
    workspace().opening
}

pub fn use_receiving() -> Receiving {
    workspace().receiving
}
