//! The list of views, without the code that draws them.

use stackform_core::insight::Topic;
use stackform_ui::Glyph;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum View {
    Overview,
    Reach,
    Probes,
    Capacity,
    Addresses,
    Changes,
}

/// How the outline and the heading present a view.
pub struct ViewInfo {
    pub label: &'static str,
    pub question: &'static str,
    pub glyph: Glyph,
    /// With one, the view is offered only where a resource raises it.
    pub topic: Option<Topic>,
}

impl View {
    pub const ALL: [Self; 6] =
        [Self::Overview, Self::Reach, Self::Probes, Self::Capacity, Self::Addresses, Self::Changes];

    pub fn info(self) -> ViewInfo {
        let (label, question, glyph, topic) = match self {
            Self::Overview => (
                "Overview",
                "What is in this design, and how it fits together",
                Glyph::Diagram,
                None,
            ),
            Self::Reach => ("Reach", "Who can reach what", Glyph::Traffic, Some(Topic::Reach)),
            Self::Probes => (
                "Probes",
                "When a container gets traffic, and when it is restarted",
                Glyph::Pulse,
                Some(Topic::Probes),
            ),
            Self::Capacity => (
                "Capacity",
                "How small and how big this design can get",
                Glyph::Scale,
                Some(Topic::Capacity),
            ),
            Self::Addresses => (
                "IP plan",
                "Which addresses go where, and whether they suffice",
                Glyph::Ranges,
                Some(Topic::Addresses),
            ),
            Self::Changes => (
                "Changes",
                "What a deployment will create, change and destroy",
                Glyph::Compare,
                None,
            ),
        };
        ViewInfo { label, question, glyph, topic }
    }
}
