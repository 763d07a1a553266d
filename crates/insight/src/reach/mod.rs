//! Who can reach what. Each provider reads its firewalls into one model, ordered rules at either
//! side of a node, and every answer comes from that model.

mod changes;
pub mod editing;
mod exposure;
pub mod facts;
pub mod gate;
pub mod model;
mod pasting;
mod picture;
mod question;
mod tables;
mod traffic;

pub use changes::{Change, Party, changes};
pub use editing::{Offer, Plan, Wish};
pub use exposure::{Exposure, exposures};
pub use gate::{Answer, Direction, Open, Reason};
pub use model::{Network, Node};
pub use pasting::{Fate, Row};
pub use picture::{Entry, Picture, Zone};
pub use question::Verdict;
pub use stackform_model::network::{Ports, Protocol};
pub use tables::{Matrix, audit_table, changes_table};
