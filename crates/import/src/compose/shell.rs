//! Cuts a command into arguments as Compose does, with go-shellwords. No shell is involved, so
//! nothing is expanded, and the command ends at the first `;`, `&`, `|`, `<` or `>`.

use super::{
    secrets::is_secret,
    text::{Piece, Text},
};

#[derive(Default)]
pub struct Split {
    pub words: Vec<Text>,
    /// The operator at which the rest was dropped.
    pub cut_at: Option<char>,
}

#[derive(Default)]
struct Splitter {
    done: Split,
    word: Option<Text>,
    /// The character that ends the quotation which is open.
    closer: Option<char>,
    escaped: bool,
    previous: char,
}

/// Fails with the cause, as the end of a sentence.
pub fn split(command: &Text) -> Result<Split, &'static str> {
    let mut splitter = Splitter::default();
    for piece in command.pieces() {
        match piece {
            Piece::Literal(text) => text.chars().try_for_each(|c| splitter.take(c))?,
            // One config value cannot be several arguments, or none.
            Piece::Variable(variable) => match &variable.value {
                Some(value)
                    if splitter.would_reshape(value)
                        && !is_secret(&variable.name, &variable.value) =>
                {
                    value.chars().try_for_each(|c| splitter.take(c))?;
                }
                _ => splitter.take_whole(piece),
            },
            Piece::Secret(_) | Piece::Expression(_) => splitter.take_whole(piece),
        }
    }
    if splitter.escaped || splitter.closer.is_some() {
        return Err("a quote is never closed");
    }
    splitter.done.words.extend(splitter.word);
    Ok(splitter.done)
}

impl Splitter {
    fn would_reshape(&self, value: &str) -> bool {
        match self.closer {
            Some(closer) => value.contains([closer, '\\']),
            None => {
                value.is_empty() && self.word.is_none()
                    || value.contains(|c: char| c.is_whitespace() || "\"'\\".contains(c))
            }
        }
    }

    fn take_whole(&mut self, piece: &Piece) {
        if self.done.cut_at.is_none() {
            self.escaped = false;
            self.word.get_or_insert_default().push(piece.clone());
        }
    }

    fn take(&mut self, current: char) -> Result<(), &'static str> {
        let previous = std::mem::replace(&mut self.previous, current);
        match (self.closer, current) {
            _ if self.done.cut_at.is_some() => {}
            _ if std::mem::take(&mut self.escaped) => match current {
                't' => self.add('\t'),
                'n' => self.add('\n'),
                _ => self.add(current),
            },
            (closer, '\\') if closer != Some('\'') => self.escaped = true,
            (Some(closer), _) if closer == current => {
                self.closer = None;
                self.word.get_or_insert_default();
                if matches!(current, '`' | ')') {
                    self.add(current);
                }
            }
            (Some(_), _) => self.add(current),
            (None, ' ' | '\t' | '\r' | '\n') => self.done.words.extend(self.word.take()),
            (None, '"' | '\'') => self.closer = Some(current),
            (None, '`') => self.open('`', '`'),
            (None, '(') if previous == '$' => self.open('(', ')'),
            (None, '(' | ')') => return Err("a bracket stands outside quotes"),
            (None, ';' | '&' | '|' | '<' | '>') => {
                // The 2 of `2>` names a stream.
                self.word.take_if(|word| {
                    current == '>' && word.sketch().bytes().all(|byte| byte.is_ascii_digit())
                });
                self.done.cut_at = Some(current);
            }
            (None, _) => self.add(current),
        }
        Ok(())
    }

    fn open(&mut self, opener: char, closer: char) {
        self.closer = Some(closer);
        self.add(opener);
    }

    fn add(&mut self, character: char) {
        self.word.get_or_insert_default().push_char(character);
    }
}
