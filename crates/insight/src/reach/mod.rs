//! Who can reach what. Each platform reads its firewalls into one model, ordered rules at either
//! side of a node, and every answer comes from that model.

mod by_address;
mod callers;
pub mod chain;
mod changes;
pub mod editing;
mod exposure;
pub mod model;
mod pasting;
mod picture;
mod question;
mod tables;
mod traffic;

pub use chain::{Answer, Direction, Open};
pub use changes::{Change, Party, changes};
pub use editing::{RuleOptions, RulePlan, RuleRequest};
pub use exposure::{Exposure, exposures};
pub use model::{Network, Node, NodeKind};
pub use pasting::{PastedRow, RowStatus};
pub use picture::{Picture, PictureEntry, Zone};
pub use question::Verdict;
pub use stackform_model::known::Reason;
pub use stackform_model::network::{Ports, Protocol};
pub use tables::{Cell, Matrix, audit_table, changes_table};
