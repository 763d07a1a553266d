//! Values that a name inside the text stands before: `password=x`, `"token": "x"`, `--secret-key x`.

use super::{
    Meaning, QUOTES, Slots, in_quotes, is_name_character,
    names::{self, is_among},
    randomness, runs, values,
};

/// How lines of a program begin, in which only a value in quotes is a literal.
const SOURCE_LINES: [&str; 9] =
    ["import ", "from ", "def ", "const ", "<?php", "package ", "require(", "require '", "module."];
/// The words before a credential in an `Authorization` header.
const SCHEMES: &str = "bearer basic token apikey api-key bot splunk";

pub(super) fn find<'t>(text: &'t str, slots: &mut Slots<'t>) {
    let is_file = text.contains('\n');
    let is_source = is_file
        && !text.starts_with("#!/bin/")
        && !text.starts_with("#!/usr/bin/env bash")
        && text.lines().any(|line| SOURCE_LINES.iter().any(|start| line.starts_with(start)));
    let (mut done, mut sites) = (0, 0);
    for (start, name) in runs(text, is_name_character) {
        let (before, after) = (text.get(..start), text.get(start + name.len()..));
        let (Some(before), Some(after)) = (before, after) else { continue };
        if start < done
            || !after.starts_with(['=', ':', ' ', '\t', '"', '\'', '>', '\\', '\n', '\r'])
        {
            continue;
        }
        let meaning = match name {
            // InfluxDB's password, beside `u`.
            "p" if before.ends_with('&') => Meaning::Maybe,
            // A public JSON web key's numbers.
            "x" | "y" | "n" if before.ends_with('"') => Meaning::Public,
            _ => names::meaning(name.strip_prefix("-D").unwrap_or(name)),
        };
        let value = if matches!(meaning, Meaning::Neutral | Meaning::Setting) {
            ordinary_value(before, after).filter(|_| slots.meaning != Meaning::Public)
        } else if meaning != Meaning::Public {
            sites += 1;
            let reach = if sites < MANY_SITES { LONGEST_VALUE } else { 256 };
            let after = (reach..reach + 4).find_map(|end| after.get(..end)).unwrap_or(after);
            Site { before, name, after, is_source, is_file }.value(meaning)
        } else {
            None
        };
        if let Some(value) = value.map(without_scheme)
            && slots.named(value, meaning, name)
        {
            done = super::span_of(value, text).end;
        }
    }
}

/// The word after a name that says nothing of it. It counts only if it is random.
fn ordinary_value<'t>(before: &str, after: &'t str) -> Option<&'t str> {
    let is_gap = |c: char| c.is_whitespace() || QUOTES.contains(&c) || "&?;,{}()".contains(c);
    let after = blanks_off(after.strip_prefix(QUOTES).unwrap_or(after));
    let rest = after
        .strip_prefix('=')
        .or_else(|| after.strip_prefix(": "))
        .or_else(|| after.strip_prefix(":\""))?;
    let rest = blanks_off(rest).trim_start_matches(QUOTES);
    // Many a hash is written in hex, under any name.
    let is_hex = |word: &str| word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_alone = before.is_empty() || before.ends_with(is_gap);
    is_alone.then(|| cut(rest, is_gap)).filter(|word| !is_hex(word))
}

/// `x` of `Bearer x`.
pub(super) fn without_scheme(value: &str) -> &str {
    match value.split_once(' ') {
        Some((scheme, rest)) if is_among(SCHEMES, scheme) && !rest.contains(' ') => rest,
        _ => value,
    }
}

/// How far a value is looked for, until a text has had so many secrets' names that it would take long.
const LONGEST_VALUE: usize = 16_384;
const MANY_SITES: usize = 10_000;
const DEEPEST_INDENT: usize = 200;

/// A name, and the text around it.
struct Site<'t> {
    before: &'t str,
    name: &'t str,
    after: &'t str,
    is_source: bool,
    is_file: bool,
}

impl<'t> Site<'t> {
    fn value(&self, meaning: Meaning) -> Option<&'t str> {
        let Self { before, name, after, .. } = *self;
        if before.ends_with("${") {
            return self.fallback();
        }
        // Not `$password = x`, which is PHP's, but `echo $password: x`.
        if before.ends_with('$') && after.starts_with(':') || before.ends_with("${#") {
            return None;
        }
        let is_quoted = before.ends_with(QUOTES);
        let closed = after.trim_start_matches('\\').strip_prefix(QUOTES).filter(|_| is_quoted);
        let rest = closed.unwrap_or(after).trim_start_matches(']');
        let is_spaced = rest.starts_with([' ', '\t']);
        let rest = blanks_off(rest);
        let value = if let Some(rest) =
            ["=>", ":=", "="].iter().find_map(|one| rest.strip_prefix(one))
        {
            self.after_equals(rest, is_spaced, meaning)?
        } else if let Some(rest) = rest.strip_prefix(':') {
            self.after_colon(rest, closed.is_some(), meaning)?
        } else if meaning < Meaning::Maybe {
            return None;
        } else if let Some(content) = after.strip_prefix('>').filter(|_| before.ends_with('<')) {
            content
                .trim_start_matches("<Value>")
                .split_once("</")
                .filter(|(text, _)| !text.contains('<'))?
                .0
                .trim()
        } else if let Some(value) = paired_value(rest) {
            value
        } else if closed.is_some() {
            // `define('DB_PASSWORD', 'x')`
            let is_call = before.trim_end_matches(QUOTES).trim_end().ends_with('(');
            let is_flag = name.starts_with("--") && name != "--secret";
            in_quotes(blanks_off(rest.strip_prefix(',')?)).filter(|_| is_call || is_flag)?
        } else {
            self.after_blank(rest, meaning)?
        };
        Some(value)
    }

    /// The shell's `${NAME:-x}`, and Spring's `${name:x}`.
    fn fallback(&self) -> Option<&'t str> {
        let rest = self.after.strip_prefix(':')?;
        let value = cut(rest.trim_start_matches(['-', '=']), |c| c == '}');
        let is_other = rest.starts_with(|c: char| c.is_ascii_digit() || "?+ ".contains(c));
        (!is_other).then(|| value.trim_matches(QUOTES))
    }

    /// Whether only indentation, a list's dash, a comment's sign or `export` comes before the name.
    fn begins_line(&self) -> bool {
        let lead = |c: &char| matches!(c, ' ' | '\t' | '-' | '#');
        let before = self.before.strip_suffix("export ").unwrap_or(self.before);
        let previous = before.chars().rev().take(DEEPEST_INDENT).find(|c| !lead(c));
        matches!(previous, None | Some('\n' | '\r')) && !self.name.starts_with('-')
    }

    fn after_equals(&self, rest: &'t str, is_spaced: bool, meaning: Meaning) -> Option<&'t str> {
        if rest.starts_with(['=', '~']) || !is_spaced && rest.starts_with([' ', '\t']) {
            return None;
        }
        let rest = blanks_off(rest);
        if let Some(value) = quoted(rest) {
            return Some(value);
        }
        // An ODBC connection string puts braces around a value with signs in it.
        if self.before.ends_with(';') && rest.starts_with('{') {
            return rest.get(1..).map(|inside| cut(inside, |c| c == '}'));
        }
        let value = match meaning > Meaning::Maybe && self.begins_line() {
            true if is_spaced => to_line_end(rest),
            true => self.entry_or_command(rest),
            false => self.word(rest),
        };
        (!self.is_code(value)).then_some(value)
    }

    /// A line of a settings file has one value, which may hold any sign. A connection string has
    /// more entries, and a shell's line a command.
    fn entry_or_command(&self, rest: &'t str) -> &'t str {
        let line = to_line_end(rest);
        let word = cut(line, char::is_whitespace);
        let has_entries =
            word.trim_end_matches('=').contains('=') && word.contains([';', '&', ',']);
        match () {
            () if has_entries => self.word(rest),
            () if self.name.contains('.') && self.is_file => line,
            () => word.trim_end_matches(';'),
        }
    }

    /// Up to what ends a value where this one stands.
    fn word(&self, rest: &'t str) -> &'t str {
        let near = self.before.chars().rev().take(32).find(|c| !c.is_alphanumeric() && *c != ' ');
        let ends: &[char] = match near {
            Some('?' | '&') => &['&', '#', ';'],
            Some(';') => &[';'],
            Some(',' | '(' | '{') => &[',', ')', '}', ';'],
            _ => &[';'],
        };
        let is_end = |c: char| c.is_whitespace() || QUOTES.contains(&c) || ends.contains(&c);
        let word = cut(rest, is_end).trim_end_matches([',', '\\']);
        // A sign ends it too where another entry follows.
        let begins_entry = |(at, _): &(usize, &str)| {
            let next = word.get(at + 1..).unwrap_or_default();
            let name = cut(next, |c| !is_name_character(c));
            name.len() > 1 && next.get(name.len()..).is_some_and(|rest| rest.starts_with('='))
        };
        let end = word.match_indices([',', '&']).take(8).find(begins_entry);
        end.and_then(|(at, _)| word.get(..at)).unwrap_or(word)
    }

    fn after_colon(&self, rest: &'t str, is_quoted: bool, meaning: Meaning) -> Option<&'t str> {
        // Not `secret:name`, `token://` or `user:password@`, unless it is a header's name.
        let is_header = self.name.contains('-') && self.name.starts_with(char::is_uppercase);
        let is_key =
            self.before.is_empty() && self.name.contains('_') && meaning == Meaning::Secret;
        let is_flag = self.before.ends_with(" /");
        if !is_quoted && !rest.starts_with([' ', '\t', '"']) && !is_header && !is_key && !is_flag {
            return None;
        }
        let rest = blanks_off(rest);
        if let Some(value) = quoted(rest) {
            // In `echo "Password: "`, the quote closes.
            return (!value.starts_with(char::is_whitespace)).then_some(value);
        }
        let value = if meaning > Meaning::Maybe && self.begins_line() {
            without_scheme(to_line_end(rest))
        } else {
            let is_end = |c: char| c == '\n' || QUOTES.contains(&c) || ",;}".contains(c);
            let phrase = without_scheme(cut(rest, is_end).trim_end());
            cut(phrase, char::is_whitespace)
        };
        // In prose a word stands before the name, or words after it: "Invalid token: retrying".
        let follows_word = self.before.strip_suffix(' ').is_some_and(|lead| {
            lead.ends_with(char::is_alphabetic) || lead.ends_with('#') && value.contains(' ')
        });
        let is_sentence = self.name.starts_with(char::is_uppercase) && value.contains(' ');
        let is_prose = (follows_word || is_sentence) && values::is_plain(value);
        // YAML's aliases, tags and blocks.
        let is_syntax = value.starts_with(['*', '&', '!']) && values::is_plain(value.get(1..)?);
        (!is_prose && !is_syntax && !self.is_code(value)).then_some(value)
    }

    /// `--password x`, or a line of a settings file that is a name and one word.
    fn after_blank(&self, rest: &'t str, meaning: Meaning) -> Option<&'t str> {
        if !self.after.starts_with([' ', '\t']) || rest.starts_with(['-', '&', '|', '>', '<', '\\'])
        {
            return None;
        }
        let value = quoted(rest).unwrap_or_else(|| self.word(rest));
        if self.name.starts_with('-') {
            return flag_meaning(self.name).filter(|_| !self.is_code(value)).map(|_| value);
        }
        let line = to_line_end(rest).trim_end_matches(';').trim_matches(QUOTES);
        let is_entry = meaning == Meaning::Secret && self.begins_line() && line == value;
        let is_telling = self.name == "password" && self.is_file || !values::is_plain(value);
        // `aws configure set aws_secret_access_key X`, but not `kubectl get secret db2024`.
        let is_argument = match self.name {
            "secret" | "secrets" => randomness::is_random(value, 16),
            _ => {
                meaning == Meaning::Secret
                    && !values::is_plain(value)
                    && !value.trim_end_matches('=').contains('=')
            }
        };
        ((is_entry && is_telling || is_argument) && !self.is_code(value)).then_some(value)
    }

    /// Whether a value with no quotes is an expression.
    fn is_code(&self, value: &str) -> bool {
        let name = cut(value, |c| !is_name_character(c));
        let after = value.get(name.len()..).unwrap_or_default();
        let is_word = !name.is_empty() && values::is_plain(name);
        let is_call = is_word && after.starts_with(['(', '[']);
        let is_member =
            is_word && after.is_empty() && name.contains('.') && !self.name.contains('.');
        let near = self.before.chars().rev().take(200).find(|c| matches!(c, '(' | ')' | '\n'));
        let is_argument = is_word && near == Some('(');
        let is_structure = value.starts_with(['(', '[', '{']) && !randomness::is_random(value, 12);
        self.is_source || is_call || is_member || is_argument || is_structure
    }
}

/// What a flag says of the word after it. `--secret` names one more often than it gives one.
pub(crate) fn flag_meaning(flag: &str) -> Option<Meaning> {
    let is_flag = flag.starts_with('-') && flag.len() > 2 && flag.chars().all(is_name_character);
    let takes_value = flag != "--secret" && !flag.ends_with("-stdin") && !flag.starts_with("--no-");
    (is_flag && takes_value).then(|| names::meaning(flag))
}

/// What follows the name in `name: X` and `value: y`, in YAML, JSON or XML.
fn paired_value(rest: &str) -> Option<&str> {
    let gap = cut(rest, |c| !c.is_whitespace() && !",\"'".contains(c));
    let rest = rest.get(gap.len()..)?.strip_prefix("value")?.trim_start_matches(QUOTES);
    let rest = blanks_off(rest.strip_prefix([':', '='])?);
    Some(quoted(rest).unwrap_or_else(|| to_line_end(rest).trim_end_matches([',', '}', ']'])))
}

/// Inside quotes, which are escaped where JSON stands in other text.
fn quoted(text: &str) -> Option<&str> {
    match text.strip_prefix("\\\"") {
        Some(inside) => Some(cut(inside, |c| c == '"').trim_end_matches('\\')),
        None => in_quotes(text),
    }
}

fn blanks_off(text: &str) -> &str {
    text.trim_start_matches([' ', '\t'])
}

fn to_line_end(text: &str) -> &str {
    let line = cut(text, |c| c == '\n' || c == '\r');
    line.split(" #").next().unwrap_or(line).trim_end_matches([' ', '\t', '\\'])
}

/// The start of a text, up to the first character that ends it.
fn cut(text: &str, is_end: impl Fn(char) -> bool) -> &str {
    text.split(is_end).next().unwrap_or(text)
}
