//! Line icons on a 16 by 16 grid.

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Glyph {
    ArrowDown,
    ArrowUp,
    Check,
    ChevronDown,
    ChevronRight,
    Close,
    Cluster,
    Identity,
    Network,
    Scale,
    Storage,
    Compare,
    Diagram,
    Pulse,
    Ranges,
    Traffic,
    Config,
    Copy,
    Download,
    Error,
    File,
    Folder,
    Info,
    Link,
    Lock,
    Output,
    Panel,
    Pencil,
    Pending,
    Plus,
    Redo,
    Resource,
    Search,
    Stack,
    Success,
    Trash,
    Undo,
    Variable,
    Wand,
    Warning,
}

impl Glyph {
    pub fn outline(self) -> &'static str {
        macro_rules! circled {
            ($inside:literal) => {
                concat!("M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8Z", $inside)
            };
        }
        match self {
            Self::ArrowDown => "M8 3v10M4 9l4 4 4-4",
            Self::ArrowUp => "M8 13V3M4 7l4-4 4 4",
            Self::Check => "m3 8.5 3.2 3.2L13 4.8",
            Self::ChevronDown => "m4 6 4 4 4-4",
            Self::ChevronRight => "m6 4 4 4-4 4",
            Self::Close => "m4 4 8 8M12 4l-8 8",
            Self::Cluster => {
                "M2.3 2.3h4.6v4.6H2.3zM9.1 2.3h4.6v4.6H9.1zM2.3 9.1h4.6v4.6H2.3zM9.1 9.1h4.6v4.6H9.1z"
            }
            Self::Identity => {
                "M8 1.8 13.2 3.7v4c0 3-2 5.3-5.2 6.5C4.8 13 2.8 10.7 2.8 7.7v-4zM5.8 8l1.6 1.6 2.8-3.1"
            }
            Self::Network => {
                circled!("M2 8h12M8 1.8c-3.5 3.5-3.5 8.9 0 12.4 3.5-3.5 3.5-8.9 0-12.4")
            }
            Self::Scale => "M3 13.5v-4M8 13.5v-7.5M13 13.5v-11",
            Self::Storage => {
                "M2.8 4c0-2.8 10.4-2.8 10.4 0S2.8 6.8 2.8 4v8c0 2.8 10.4 2.8 10.4 0V4M2.8 8c0 2.8 10.4 2.8 10.4 0"
            }
            Self::Compare => "M8 2v6M5 5h6M5 12.5h6",
            Self::Diagram => {
                "M5.8 2h4.4v3.6H5.8zM1.8 10.4h4.4V14H1.8zM9.8 10.4h4.4V14H9.8zM8 5.6V8M4 10.4V8h8v2.4"
            }
            Self::Pulse => "M1.5 8.5h3l2-5 3 9 2-4h3",
            Self::Ranges => "M2 2.5h8v3H2zM6 10.5h8v3H6zM4 8h7",
            Self::Traffic => "M2.5 5h11m-3-2.5 3 2.5-3 2.5M13.5 11h-11m3-2.5-3 2.5 3 2.5",
            Self::Config => "M2 5h6m3 0h3M2 11h3m3 0h6M8 3.5h3v3H8zM5 9.5h3v3H5z",
            Self::Copy => "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
            Self::Download => "M8 2v8M4.8 7 8 10.2 11.2 7M2.5 11v2.5h11V11",
            Self::Error => circled!("M6 6l4 4m0-4-4 4"),
            Self::File => "M9.5 1.8h-6v12.4h9V4.8zM9.2 2v3.2h3.2",
            Self::Folder => "M1.8 3h4.4l1.5 1.8h6.5V13H1.8z",
            Self::Info => circled!("M8 7.5V11M8 5v.1"),
            Self::Link => {
                "m6.2 9.8 3.6-3.6M7 4.5l1.2-1.2a3.1 3.1 0 0 1 4.5 4.5L11.5 9M9 11.5l-1.2 1.2a3.1 3.1 0 0 1-4.5-4.5L4.5 7"
            }
            Self::Lock => "M3.5 7h9v6.8h-9zM5.3 7V5a2.7 2.7 0 0 1 5.4 0v2",
            Self::Output => "M6.5 2.5h-4v11h4M6.5 8H14m-3-3 3 3-3 3",
            Self::Panel => "M2 3h12v10H2zM9.5 3v10",
            Self::Pencil => "m2.5 13.5 .6-3.2L11 2.4 13.6 5l-7.9 7.9zM9.5 4 12 6.5",
            Self::Pending => circled!("M5.3 8h.1M8 8h.1M10.7 8h.1"),
            Self::Plus => "M8 3v10M3 8h10",
            Self::Redo => "m10.5 3 3 3-3 3m3-3H6a3.5 3.5 0 0 0 0 7h3",
            Self::Resource => "M8 1.8 13.5 4.8v6.4L8 14.2l-5.5-3V4.8zM2.7 5 8 8l5.3-3M8 8v6",
            Self::Search => "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM10.4 10.4 14 14",
            Self::Stack => "M8 2 14 5 8 8 2 5zM2 8l6 3 6-3M2 11l6 3 6-3",
            Self::Success => circled!("M5.4 8.2l1.8 1.8 3.4-3.7"),
            Self::Trash => "M2.5 4.2h11M6 4V2.2h4V4M3.8 4.5l.6 9.3h7.2l.6-9.3M6.7 7v4m2.6-4v4",
            Self::Undo => "m5.5 3-3 3 3 3m-3-3H10a3.5 3.5 0 0 1 0 7H7",
            Self::Variable => {
                "M5.5 2.5C4 2.5 4 3.5 4 5s0 3-2 3c2 0 2 1.5 2 3s0 2.5 1.5 2.5m5-11C12 2.5 12 3.5 12 5s0 3 2 3c-2 0-2 1.5-2 3s0 2.5-1.5 2.5"
            }
            Self::Wand => "m2.5 13.5 7-7M11.5 2v2m0 3v1.5M8 3.5l1 1m5-1-1 1m0 2.5 1 1M13.5 5.5H15",
            Self::Warning => "M8 2.2 14.5 13.5h-13zM8 6.5v3.2M8 11.6v.1",
        }
    }
}

/// Decoration only: the control around it carries the name.
#[component]
pub fn Icon(glyph: Glyph) -> AnyView {
    view! {
        <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
            <path d=glyph.outline() />
        </svg>
    }
}
