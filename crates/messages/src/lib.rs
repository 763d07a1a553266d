//! What the page and the engine's worker send each other, as JSON. It is a crate of its own because
//! a module that links the engine keeps all of the engine's exports.

mod export;
mod import;

pub use export::{ExportFailure, ExportResult, Generated};
pub use import::{
    FileChoices, ImportChoices, ImportRefusal, ImportSummary, REPORT_FILTERS, ReportFilter,
    ReportPage, ReportRow,
};
