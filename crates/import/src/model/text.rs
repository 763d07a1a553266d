//! Text in which variables are still open, so that they can become config.

use std::ops::Range;

/// Stands for an unknown value in [`Text::sketch`].
pub(crate) use stackform_check::secrets::scanner::UNKNOWN;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Literal(String),
    Variable(Variable),
    /// The app's secret at this position.
    Secret(usize),
    /// As Pulumi is to read it.
    Expression(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    pub name: String,
    /// From `.env`, or else the default that this use of it gives.
    pub value: Option<String>,
}

impl Text {
    pub fn variable(name: &str, value: Option<&str>) -> Self {
        let variable = Variable { name: name.to_owned(), value: value.map(str::to_owned) };
        Self(vec![Piece::Variable(variable)])
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.0
    }

    pub fn variables(&self) -> impl Iterator<Item = &Variable> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Variable(variable) => Some(variable),
            _ => None,
        })
    }

    /// The variable that is the whole text.
    pub fn as_variable(&self) -> Option<&Variable> {
        self.variables().next().filter(|_| self.0.len() == 1)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Roughly what a copy costs, in bytes.
    pub fn weight(&self) -> usize {
        let name =
            |piece: &Piece| if let Piece::Variable(one) = piece { one.name.len() } else { 0 };
        self.0.iter().map(|piece| 32 + name(piece) + piece.sketch().len()).sum()
    }

    pub fn push_str(&mut self, text: &str) {
        match self.0.last_mut() {
            Some(Piece::Literal(last)) => last.push_str(text),
            _ if text.is_empty() => {}
            _ => self.0.push(Piece::Literal(text.to_owned())),
        }
    }

    pub fn push_char(&mut self, character: char) {
        self.push_str(character.encode_utf8(&mut [0; 4]));
    }

    pub fn push(&mut self, piece: Piece) {
        match piece {
            Piece::Literal(text) => self.push_str(&text),
            other => self.0.push(other),
        }
    }

    pub fn append(&mut self, other: Text) {
        other.0.into_iter().for_each(|piece| self.push(piece));
    }

    /// What Compose would make of it, if every variable has a value.
    pub fn known(&self) -> Option<String> {
        self.0.iter().map(Piece::known).collect()
    }

    /// What Compose makes of it, to which a variable with no value is blank.
    pub fn blanked(&self) -> String {
        self.0.iter().filter_map(Piece::known).collect()
    }

    /// As if no variable were blank, so that each has a place in the sketch.
    pub fn with_blanks_unknown(&self) -> Self {
        let mut text = self.clone();
        for piece in &mut text.0 {
            if let Piece::Variable(variable) = piece {
                variable.value.take_if(|value| value.is_empty());
            }
        }
        text
    }

    /// The text with the values that are known, and [`UNKNOWN`] for each of the others.
    pub fn sketch(&self) -> String {
        self.0.iter().map(Piece::sketch).collect()
    }

    /// Each piece, and where it stands in the sketch.
    pub fn placed(&self) -> impl Iterator<Item = (Range<usize>, &Piece)> {
        let mut end = 0;
        self.0.iter().map(move |piece| {
            let start = end;
            end += piece.sketch().len();
            (start..end, piece)
        })
    }

    /// A range of the sketch. A variable that it cuts through gives way to its value.
    pub fn slice(&self, range: Range<usize>) -> Text {
        let mut slice = Text::default();
        for (place, piece) in self.placed() {
            if range.start <= place.start && place.end <= range.end {
                slice.push(piece.clone());
            } else if range.start < place.end && place.start < range.end {
                let (start, end) = (range.start.max(place.start), range.end.min(place.end));
                let part = piece.sketch().get(start - place.start..end - place.start);
                slice.push_str(part.unwrap_or_default());
            }
        }
        slice
    }

    /// Puts pieces in the place of ranges of the sketch, which must be in order. A variable that
    /// holds a range gives way to its value, and its name is returned.
    pub fn replace(&mut self, replacements: Vec<(Range<usize>, Piece)>) -> Vec<String> {
        let (mut text, mut dissolved, mut done) = (Text::default(), Vec::new(), 0);
        let mut replacements = replacements.into_iter().peekable();
        for (place, piece) in self.placed() {
            let is_here = |(range, _): &(Range<usize>, Piece)| range.start < place.end;
            if done <= place.start && !replacements.peek().is_some_and(is_here) {
                text.push(piece.clone());
                continue;
            }
            if let Piece::Variable(variable) = piece {
                dissolved.push(variable.name.clone());
            }
            let part = |start: usize, end: usize| {
                let range =
                    start.max(place.start) - place.start..end.max(place.start) - place.start;
                piece.sketch().get(range).unwrap_or_default()
            };
            while let Some((range, replacement)) = replacements.next_if(is_here) {
                if done <= range.start {
                    text.push_str(part(done, range.start));
                    text.push(replacement);
                    done = range.end;
                }
            }
            text.push_str(part(done, place.end));
        }
        *self = text;
        dissolved
    }

    pub fn pieces_mut(&mut self) -> &mut [Piece] {
        &mut self.0
    }

    pub fn split_once(&self, separator: char) -> Option<(Text, Text)> {
        self.sketch().find(separator).map(|position| self.around(position))
    }

    pub fn rsplit_once(&self, separator: char) -> Option<(Text, Text)> {
        self.sketch().rfind(separator).map(|position| self.around(position))
    }

    fn around(&self, position: usize) -> (Text, Text) {
        (self.slice(0..position), self.slice(position + 1..usize::MAX))
    }
}

impl Piece {
    fn known(&self) -> Option<&str> {
        match self {
            Self::Literal(text) => Some(text),
            Self::Variable(variable) => variable.value.as_deref(),
            Self::Secret(_) | Self::Expression(_) => None,
        }
    }

    fn sketch(&self) -> &str {
        self.known().unwrap_or("\u{1}")
    }
}

impl From<&str> for Text {
    fn from(literal: &str) -> Self {
        let mut text = Self::default();
        text.push_str(literal);
        text
    }
}

impl From<Piece> for Text {
    fn from(piece: Piece) -> Self {
        let mut text = Self::default();
        text.push(piece);
        text
    }
}
