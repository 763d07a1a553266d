//! Judges a design: the machinery of rules, Pulumi's own rules, and secrets. A platform's
//! rules reach it as a [`Rules`] table that the catalog links.

pub mod rules;
pub mod secrets;

pub use rules::Rules;
use stackform_model::Checker;

pub static CHECKER: Checker = Checker {
    check: rules::check,
    secret_config: secrets::secret_config,
    mask: secrets::masked,
    is_plain_key: secrets::is_plain_key,
};
