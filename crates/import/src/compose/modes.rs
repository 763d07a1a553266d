//! The permissions of mounted files. A supplied file comes without its own.

use super::field::Field;
use crate::model::{Container, Content, File, Origin, Sourced};

const EXECUTABLE: i64 = 0o755;
const READ_BY_OTHERS: i64 = 0o004;

/// The `mode` of a service's `secrets` or `configs` item.
pub(super) fn stated(item: &Field) -> Option<Sourced<i64>> {
    let field = item.get("mode")?;
    let written = field.fixed()?;
    // A number has been read as YAML reads it, and a text is in octal.
    let is_number =
        field.at.value().is_some_and(|value| value.as_f64().is_some()) && !written.starts_with('0');
    let radix = if is_number { 10 } else { 8 };
    let mode = i64::from_str_radix(written.trim_start_matches("0o"), radix).ok();
    let Some(mode) = mode.filter(|mode| (0..=0o777).contains(mode)) else {
        field.drop_with_warning("Compose needs permissions in octal here, as in 0440.");
        return None;
    };
    let mut origin = Origin::new(&field.at).with_remark(format!("It is the mode {mode:04o}."));
    if mode & READ_BY_OTHERS == 0 {
        origin.remark_important("The file belongs to root, so another user may not read it.");
    }
    Some(Sourced { value: mode, origin })
}

/// Makes each script executable, unless its mode is stated.
pub(super) fn let_scripts_run(container: &mut Container, files: &[File]) {
    let programs = [&container.command, &container.arguments];
    let programs = programs.map(|command| Some(command.first()?.words.first()?.sketch()));
    // After an entry point, the first argument is no program.
    let program = programs.into_iter().flatten().next();
    for mount in container.mounts.iter_mut().filter(|mount| mount.mode.is_none()) {
        let Content::File(position) = mount.content else { continue };
        let text = files.get(position).and_then(|file| file.content.words.first());
        let is_script = text.is_some_and(|text| text.sketch().starts_with("#!"));
        if is_script || program.as_ref().is_some_and(|program| is_named(&mount.path, program)) {
            let reason = format!("{} is a script, which has to be executable.", mount.path);
            let origin = Origin::assumed(&mount.origin.at, reason);
            mount.mode = Some(Sourced { value: EXECUTABLE, origin });
        }
    }
}

/// The image's working folder is not known, so a relative path is matched by its end.
fn is_named(path: &str, program: &str) -> bool {
    let folder = path.strip_suffix(program.trim_start_matches("./"));
    path == program || program.contains('/') && folder.is_some_and(|own| own.ends_with('/'))
}
