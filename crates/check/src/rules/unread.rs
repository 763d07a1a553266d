//! Keeps quiet about what may only follow from a part of the text that does not parse.

use stackform_model::{
    Diagnostic,
    program::{Field, Program, Role, Scope, Unread},
};
use stackform_yaml::Segment;

use super::pulumi::{CONFIG, PROJECT, RETYPED, RUNTIME};

/// What the rest of the text would decide: whether a section is empty, whose config an entry is,
/// and where its default is used.
pub(super) fn drop_consequences(program: &Program, unread: &Unread, all: &mut Vec<Diagnostic>) {
    let lacks_setting = unread.may_hold_setting("name") || unread.may_hold_setting("runtime");
    all.retain(|Diagnostic { path, code, .. }| {
        let is_blank = || program.root().at(path).is_none_or(|value| value.is_null());
        if let [Segment::Key(key)] = path.segments()
            && is_blank()
            && unread.may_hold_entries_of(key)
        {
            return false;
        }
        if *code == RETYPED.code {
            let owner = program.owner(path);
            return !lacks_setting && owner.role == Role::Config && !unread.may_use(&owner.name);
        }
        !lacks_setting || ![CONFIG.code, PROJECT.code, RUNTIME.code].contains(code)
    });
}

/// A value that cannot be read is not known to be unsettled. The policy still fails closed, since
/// the syntax error stands.
pub(super) fn drop_unproven_breaches(program: &Program, breaches: &mut Vec<Diagnostic>) {
    breaches.retain(|breach| {
        let scope = Scope::trusting(program, false);
        read_all(&scope.field(&breach.path));
        breach.code != stackform_model::policy::NOT_FIXED && scope.unread_reads() == 0
    });
}

/// Has the field's scope record each name that the value rests on.
pub(super) fn read_all(field: &Field) {
    field.children().iter().for_each(read_all);
}
