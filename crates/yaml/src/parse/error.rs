//! Why a text is not YAML, in words that say what to do about it.

use std::fmt;

use granit_parser::ErrorKind;

use crate::{
    Position,
    limits::Limit,
    text::{BOM, Text, is_odd_space},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub position: Position,
    pub message: String,
    pub(crate) offset: usize,
    /// The text is a template or is past a limit, so reading on would tell nothing more.
    pub(crate) is_final: bool,
}

impl ParseError {
    pub(crate) fn at(text: &str, offset: usize, message: impl Into<String>) -> Self {
        let position = Position::of(text, offset);
        Self { position, message: message.into(), offset, is_final: false }
    }

    pub(crate) fn past_limit(text: &str, offset: usize, limit: Limit) -> Self {
        Self { is_final: true, ..Self::at(text, offset, limit.message()) }
    }

    pub(crate) fn is_unknown_anchor(&self) -> bool {
        self.message == UNKNOWN_ANCHOR
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Position { line, column } = self.position;
        write!(out, "line {line}, column {column}: {}", self.message)
    }
}

impl std::error::Error for ParseError {}

pub(super) const ALIAS_INSIDE_ITSELF: &str =
    "This alias is inside the value that it stands for, so it would never end. Remove it.";
const UNKNOWN_ANCHOR: &str = "A value that starts with * or & is an alias or anchor, and this one \
    names nothing. If it is text, put it in quotes.";
const SECOND_DOCUMENT: &str =
    "A second YAML document starts here, and only one is expected. Keep one document to a file.";
pub(super) const ODD_SPACE: &str = "This looks like a space, but is a no-break or other special space, as text \
    copied from a web page can have. Type an ordinary space instead.";
const TAB: &str = "This line is indented with a tab, which YAML does not allow. Use spaces.";
pub(crate) const MISALIGNED: &str = "This line does not line up with the ones above it. Indent it like the entries it belongs with.";

pub(super) fn explain(text: &str, offset: usize, kind: &ErrorKind) -> ParseError {
    use ErrorKind::*;

    if matches!(kind, RecursionLimitExceeded) {
        return ParseError::past_limit(text, offset, Limit::Depth);
    }
    if let Some(error) = template(text, text.line_end(offset)) {
        return error;
    }
    if matches!(kind, TabInPlainScalar) {
        // The parser points at the value above, which the indented line would continue.
        let mut lines = std::iter::successors(Some(offset), |&line| {
            Some(text.next_line(line)).filter(|&next| next > line)
        });
        let line = lines.find(|&line| text.indentation(line).contains('\t')).unwrap_or(offset);
        return ParseError::at(text, text.line_start(line), TAB);
    }
    let line = text.between(text.line_start(offset), text.line_end(offset));
    if ["<<<<<<< ", "=======", ">>>>>>> "].iter().any(|marker| line.starts_with(marker)) {
        return ParseError::at(
            text,
            offset,
            "This is a merge conflict marker. Resolve the conflict first.",
        );
    }
    if line.starts_with("--")
        && line.trim_end() != "---"
        && line.trim_end().bytes().all(|byte| byte == b'-')
    {
        return ParseError::at(
            text,
            offset,
            "A line between documents has exactly three dashes. Write ---, or remove it.",
        );
    }
    if let Some(error) = pasted(text, offset) {
        return error;
    }
    if let Some(error) = json_comment(text, offset) {
        return error;
    }
    let in_reference = text.byte(offset) == Some(b'{') && text.between(0, offset).ends_with('$');
    let message = match kind {
        _ if in_reference => "Inside [ ] or { }, a value with ${...} needs quotes around it.",
        TabNotAllowed
        | TabInBlockIndentation
        | TabInIndentation
        | TabAtBlockScalarStart
        | TabInPlainScalar => TAB,
        UnclosedFlowCollection { open } => {
            &format!("This {open} is never closed. Add its closing bracket.")
        }
        MismatchedFlowCollectionEnd { open, close } => {
            &format!("A {open} is closed by a {close}. Make the brackets match.")
        }
        UnexpectedCharacter { character } => &stray_character(*character),
        UnclosedQuotedScalar | DocumentIndicatorInQuotedScalar | InvalidQuotedScalarIndent => {
            "A quoted value is not closed. Add the closing quote, or indent the lines that continue it."
        }
        InvalidTrailingSingleQuotedScalar | InvalidTrailingDoubleQuotedScalar => {
            "Text follows a closing quote. Put the whole value in quotes, and escape those inside it."
        }
        UnknownQuotedScalarEscape
        | InvalidQuotedScalarHexEscape
        | InvalidUnicodeEscape
        | InvalidLowSurrogateHexEscape
        | InvalidLowSurrogate
        | MissingLowSurrogate
        | UnpairedLowSurrogate => {
            "A backslash in double quotes starts an escape, and this is not one. Write \\\\, or use single quotes."
        }
        UnknownAnchor | MissingAnchorOrAliasName => UNKNOWN_ANCHOR,
        _ if text.indentation(offset).contains('\t') => TAB,
        UnexpectedEofFlowSequence | UnexpectedEofFlowMapping | UnexpectedEofImplicitFlowMapping => {
            "The text ends inside [ ] or { }. Add the closing bracket."
        }
        ExpectedFlowMappingSeparator
        | ExpectedFlowSequenceSeparator
        | BlockEntryInFlowCollection
        | InvalidFlowScalarIndent => "A comma or closing bracket is missing before this. Add it.",
        MisplacedFlowCollectionEnd => {
            "This bracket closes nothing. Remove it, or put the value in quotes."
        }
        MappingValueNotAllowed | InvalidColonPlacement | MappingKeyNotAllowed => {
            "A key cannot start here. Check this line's indentation and the colon on the line above; \
             if the \": \" is part of a value, put the value in quotes."
        }
        SimpleKeyExpected | InvalidSimpleKey => {
            "This is not a \"key: value\" entry. Put a colon and a space after the key, or indent the line."
        }
        BlockSequenceEntryNotAllowed => {
            "A list cannot start here. Begin it on a line of its own, or put the value in quotes."
        }
        ExpectedBlockMappingKey
        | ExpectedBlockSequenceEntry
        | InvalidIndentation
        | InvalidBlockScalarIndent
        | ExpectedDocumentStart
        | CommentInterceptedScalar
            if text.begins_line(offset) =>
        {
            MISALIGNED
        }
        ExpectedBlockMappingKey | ExpectedBlockSequenceEntry | ExpectedDocumentStart => {
            "Text follows a value that is already complete. Remove it, or put the whole value in quotes."
        }
        InvalidBlockScalarHeader | ZeroBlockScalarIndent => {
            "After | or > the text starts on the next line. If the sign is part of the value, put the value in quotes."
        }
        CommentNotSeparated => "A comment needs a space before its #. Add one.",
        BomInsideDocument => "There is a byte order mark in the middle of the text. Remove it.",
        ExpectedNodeContent => "A value is missing here. Add one, or put this text in quotes.",
        other => &format!("This is not YAML: {other}."),
    };
    ParseError::at(text, offset, message)
}

/// What copying from a chat or a web page leaves on the line at `offset`, or on the one above.
fn pasted(text: &str, offset: usize) -> Option<ParseError> {
    let line = text.line_start(offset);
    let start = text.line_above(line).map_or(line, |above| above.start);
    let lines = text.between(start, text.line_end(offset));
    if let Some(fence) = lines.find("```").filter(|fence| text.begins_line(start + fence)) {
        return Some(ParseError::at(
            text,
            start + fence,
            "This is a Markdown code fence. Remove the ``` lines.",
        ));
    }
    let is_structural = |found: &usize| {
        text.begins_line(start + found) || lines.between(0, *found).ends_with([':', '-'])
    };
    let space = lines.match_indices(is_odd_space).map(|(found, _)| found).find(is_structural)?;
    Some(ParseError::at(text, start + space, ODD_SPACE))
}

/// YAML reads a `//` line of JSON as text, and stumbles only further on.
fn json_comment(text: &str, offset: usize) -> Option<ParseError> {
    let before = text.between(0, text.line_end(offset));
    let is_json = before.trim_start_matches(BOM).trim_start().starts_with(['{', '/']);
    let mut slashes = before.match_indices("//").map(|(found, _)| found);
    let comment = slashes.find(|found| is_json && text.begins_line(*found))?;
    Some(ParseError::at(
        text,
        comment,
        "JSON and YAML have no // comments. Remove this line, or begin it with #.",
    ))
}

pub(super) fn stray_character(character: char) -> String {
    if character.is_ascii_graphic() {
        format!("A value cannot start with {character}. Put it in quotes.")
    } else {
        format!("YAML does not allow the character U+{:04X}. Remove it.", u32::from(character))
    }
}

/// The first template tag before `end` that stands where YAML expects a key or a value.
fn template(text: &str, end: usize) -> Option<ParseError> {
    let mut start = 0;
    // Text in a block scalar may hold any tag; only what is indented less can be the cause.
    let mut block_scalar_owner = None;
    while start < end {
        let line = text.between(start, text.line_end(start));
        let indent = text.indentation(start).len();
        if !line.trim().is_empty() && block_scalar_owner.is_none_or(|owner| indent <= owner) {
            let code = line.split('#').next().unwrap_or_default().trim_end();
            block_scalar_owner =
                code.trim_end_matches(['-', '+']).ends_with(['|', '>']).then_some(indent);
            for (open, close, tool) in
                [("{{", "}}", "Helm or Go"), ("{%", "%}", "Jinja"), ("<%", "%>", "ERB")]
            {
                let Some((before, _)) = code.split_once(open) else { continue };
                if before.trim_end().ends_with([':', '-', '[', ','])
                    && !before.contains(['"', '\''])
                    || before.trim().is_empty()
                {
                    let message = format!(
                        "This is a template ({tool} style, with {open} {close}), not YAML yet. \
                         Render it first, and use the result."
                    );
                    let error = ParseError::at(text, start + before.len(), message);
                    return Some(ParseError { is_final: true, ..error });
                }
            }
        }
        start = text.next_line(start);
    }
    None
}

pub(super) fn collection_key(text: &str, offset: usize) -> ParseError {
    let message = "A list or map is used as a key here. Keys must be text: put it in quotes.";
    template(text, text.line_end(offset)).unwrap_or_else(|| ParseError::at(text, offset, message))
}

pub(crate) fn repeated_key(key: &str, first_line: usize) -> String {
    let key: String = key.chars().take(80).collect();
    format!(
        "Duplicate key {key:?}: line {first_line} already has it. Remove or rename one of them."
    )
}

pub(super) fn second_document(text: &str, offset: usize) -> ParseError {
    ParseError::at(text, offset, SECOND_DOCUMENT)
}

pub(super) fn wrong_tag(tag: &str) -> String {
    format!("This value is not what its tag !!{tag} says. Change the value, or remove the tag.")
}
