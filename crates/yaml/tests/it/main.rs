#![allow(clippy::unwrap_used, clippy::panic, clippy::indexing_slicing, clippy::string_slice)]

mod commented;
mod corpus;
mod edits;
mod generate;
mod limits;
mod model;
mod properties;
mod reading;
mod suite;
