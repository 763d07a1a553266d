//! Links crates/engine as the worker's module. Being a target of this package, it shares the app's
//! build of the core, which cargo would otherwise compile a second time with other features.

use stackform_engine as _;

fn main() {}
