//! Reads the value that follows one name in a text, in whichever syntax the two are written.

use super::{
    Meaning, QUOTES,
    assignments::{flag_meaning, without_scheme},
    in_quotes, is_name_character,
    names::{self, is_among},
    randomness, values,
};

const DEEPEST_INDENT: usize = 200;

/// A name, and the text around it.
pub(super) struct Site<'t> {
    pub before: &'t str,
    pub name: &'t str,
    pub after: &'t str,
    /// The text is a program, in which only a value in quotes is a literal.
    pub is_source: bool,
    /// The text has several lines.
    pub is_file: bool,
}

impl<'t> Site<'t> {
    pub fn value(&self, meaning: Meaning) -> Option<&'t str> {
        let Self { before, name, after, .. } = *self;
        if before.ends_with("${") {
            return self.fallback();
        }
        // Not `$password = x`, which is PHP's, but `echo $password: x`.
        if before.ends_with('$') && after.starts_with(':') || before.ends_with("${#") {
            return None;
        }
        // `--secret=NAME` names one, and `sed` and `grep` look for one.
        if name == "--secret" || before.ends_with(['/', '|', '#', '^']) && self.is_in_a_pattern() {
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
            element_text(content.trim_start_matches("<Value>"))?
        } else if let Some(value) = paired_value(rest) {
            value
        } else if closed.is_some() {
            // `define('DB_PASSWORD', 'x')`
            let is_call = before.trim_end_matches(QUOTES).trim_end().ends_with('(');
            let is_flag = name.starts_with("--");
            in_quotes(blanks_off(rest.strip_prefix(',')?)).filter(|_| is_call || is_flag)?
        } else {
            self.after_blank(rest, meaning)?
        };
        Some(value)
    }

    fn line_before(&self) -> &'t str {
        let start = self.before.len().saturating_sub(DEEPEST_INDENT);
        let near =
            (start..start + 4).find_map(|start| self.before.get(start..)).unwrap_or_default();
        near.rsplit('\n').next().unwrap_or(near)
    }

    fn is_in_a_pattern(&self) -> bool {
        ["sed ", "grep ", "awk "].iter().any(|program| self.line_before().contains(program))
    }

    /// The lines below a YAML key that are indented under it, unless they are entries of a map.
    fn block(&self, rest: &'t str) -> Option<&'t str> {
        let (_, below) = rest.split_once('\n')?;
        let depth = self.line_before().len();
        let is_inside = |line: &&str| {
            let indent = line.len() - line.trim_start().len();
            indent > depth || indent == depth && line.trim_start().starts_with("- ")
        };
        let last = below.lines().take_while(is_inside).last()?;
        let block = below.get(..super::span_of(last, below).end)?.trim();
        let first = block.lines().next()?;
        (!first.contains(": ") && !first.ends_with(':') && !first.starts_with('#')).then_some(block)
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
        if meaning <= Meaning::Maybe || !self.begins_line() {
            return Some(self.word(rest)).filter(|value| !self.is_code(value));
        }
        if is_spaced {
            return Some(to_line_end(rest)).filter(|value| !self.is_code(value));
        }
        // Beside a settings file's line, this is a shell's array or a call's argument.
        let value = self.entry_or_command(rest);
        let is_list = value.starts_with('(') && is_expression(value);
        let is_argument = value.ends_with([',', ')']) && is_expression(value);
        (!self.is_source && !is_list && !is_argument).then_some(value)
    }

    /// A line of a settings file has one value, which may hold any sign. A connection string has
    /// more entries, and a shell's line a command.
    fn entry_or_command(&self, rest: &'t str) -> &'t str {
        let line = to_line_end(rest);
        let word = cut(line, char::is_whitespace);
        let has_entries = !self.is_file
            && word.trim_end_matches('=').contains('=')
            && word.contains([';', '&', ',']);
        match () {
            () if has_entries => self.word(rest),
            () if self.name.contains('.') && self.is_file => line,
            () if self.is_file && word == line => line,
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
        if !is_quoted
            && !rest.starts_with([' ', '\t', '"', '\n', '\r'])
            && !is_header
            && !is_key
            && !is_flag
        {
            return None;
        }
        let rest = blanks_off(rest);
        if let Some(value) = quoted(rest) {
            // In `echo "Password: "`, the quote closes.
            return (!value.starts_with(char::is_whitespace)).then_some(value);
        }
        let line = to_line_end(rest);
        if line.trim_start_matches(['|', '>', '-', '+']).is_empty() {
            return self
                .block(rest)
                .filter(|_| meaning > Meaning::Maybe && self.begins_line() && !self.is_source);
        }
        // `password: str = "x"`
        if let Some((kind, value)) = line.split_once(" = ")
            && is_among("str string bytes SecretStr Optional[str]", kind)
        {
            return quoted(value);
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
        let is_sentence = (self.name.starts_with(char::is_uppercase) || self.name == "passwd")
            && value.contains(' ');
        let is_prose = (follows_word || is_sentence) && values::is_plain(value);
        // YAML's aliases, tags and blocks.
        let is_syntax = value.starts_with(['*', '&', '!']) && values::is_plain(value.get(1..)?);
        (!is_prose && !is_syntax && !self.is_code(value)).then_some(value)
    }

    /// `--password x`, or a line of a settings file that is a name and one word.
    fn after_blank(&self, rest: &'t str, meaning: Meaning) -> Option<&'t str> {
        // `process.env.PASSWORD || "x"`
        if let Some(rest) = ["|| ", "?? "].iter().find_map(|sign| rest.strip_prefix(sign)) {
            return quoted(rest);
        }
        if !self.after.starts_with([' ', '\t']) || rest.starts_with(['-', '&', '|', '>', '<', '\\'])
        {
            return None;
        }
        let value = quoted(rest).unwrap_or_else(|| self.word(rest));
        if self.name.starts_with('-') {
            // A usage line's `--password PASSWORD`.
            let is_name = !value.contains(char::is_lowercase)
                && names::meaning(value) > Meaning::Neutral
                && values::is_plain(value);
            return flag_meaning(self.name)
                .filter(|_| !is_name && !self.is_code(value))
                .map(|_| value);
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
                    && !value.chars().all(|c| c.is_ascii_lowercase())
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
        let is_call = is_word && after.starts_with(['(', '[']) && is_expression(value);
        let is_member = is_word
            && after.is_empty()
            && (name.contains('.') && !self.name.contains('.')
                || ["self.", "this."].iter().any(|own| self.name.starts_with(own)));
        let near = self.before.chars().rev().take(200).find(|c| matches!(c, '(' | ')' | '\n'));
        let is_argument = is_word && near == Some('(');
        let is_structure =
            value.starts_with(['(', '[', '{']) && (value.contains(QUOTES) || is_expression(value));
        self.is_source || is_call || is_member || is_argument || is_structure
    }
}

/// Names and brackets, with none of the signs and numbers that passwords have.
fn is_expression(value: &str) -> bool {
    let has_number = value.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > 3);
    let has_mixed_chunk = values::chunks(value).any(randomness::is_mixed);
    !value.contains(['!', '#', '^', '&', '%', '?', '<', '@'])
        && !has_number
        && !has_mixed_chunk
        && values::has_plain_chunks(value)
}

/// What follows the name in `name: X` and `value: y`, in YAML, JSON or XML.
fn paired_value(rest: &str) -> Option<&str> {
    if let Some(rest) = rest.strip_prefix("</name>") {
        return element_text(rest.trim_start().strip_prefix("<value>")?);
    }
    let gap = cut(rest, |c| !c.is_whitespace() && !",\"'".contains(c));
    let rest = rest.get(gap.len()..)?.strip_prefix("value")?.trim_start_matches(QUOTES);
    let rest = blanks_off(rest.strip_prefix([':', '='])?);
    Some(quoted(rest).unwrap_or_else(|| to_line_end(rest).trim_end_matches([',', '}', ']'])))
}

/// What an XML element holds, given what follows its opening tag.
fn element_text(content: &str) -> Option<&str> {
    match content.strip_prefix("<![CDATA[") {
        Some(data) => Some(data.split_once("]]>")?.0),
        None => Some(content.split_once("</")?.0.trim()).filter(|text| !text.contains('<')),
    }
}

/// Inside quotes, which may be tripled, follow a letter as in SQL's `N'x'`, or be escaped as where
/// JSON stands in other text.
fn quoted(text: &str) -> Option<&str> {
    let text = text
        .strip_prefix(['N', 'E', 'r', 'b', 'u'])
        .filter(|rest| rest.starts_with(QUOTES))
        .unwrap_or(text);
    if let Some(inside) = text.strip_prefix("\"\"\"") {
        return Some(inside.split_once("\"\"\"")?.0);
    }
    match text.strip_prefix("\\\"") {
        Some(inside) => Some(cut(inside, |c| c == '"').trim_end_matches('\\')),
        None => in_quotes(text),
    }
}

pub(super) fn blanks_off(text: &str) -> &str {
    text.trim_start_matches([' ', '\t'])
}

fn to_line_end(text: &str) -> &str {
    let line = cut(text, |c| c == '\n' || c == '\r');
    line.split(" #").next().unwrap_or(line).trim_end_matches([' ', '\t', '\\'])
}

/// The start of a text, up to the first character that ends it.
pub(super) fn cut(text: &str, is_end: impl Fn(char) -> bool) -> &str {
    text.split(is_end).next().unwrap_or(text)
}
