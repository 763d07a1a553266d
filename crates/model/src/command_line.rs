//! Commands that the user will paste into a shell.

/// One argument of a command that the user will paste into a shell.
pub fn shell_word(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:".contains(c));
    if is_plain && !word.is_empty() {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', "'\\''"))
    }
}

/// The command that asks for the value of a config key.
pub fn config_command(key: &str, is_secret: bool) -> String {
    let secrecy = if is_secret { "--secret " } else { "" };
    let end_of_flags = if key.starts_with('-') { "-- " } else { "" };
    format!("pulumi config set {secrecy}{end_of_flags}{}", shell_word(key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_config_key_is_taken_for_neither_a_flag_nor_two_words() {
        assert_eq!(config_command("gcp:zone", false), "pulumi config set gcp:zone");
        assert_eq!(config_command("-a b", true), "pulumi config set --secret -- '-a b'");
        assert_eq!(config_command("", false), "pulumi config set ''");
    }
}
