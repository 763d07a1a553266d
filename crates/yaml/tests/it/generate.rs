//! Seeded documents in many styles, and edits to them.

use fastrand::Rng;
use stackform_yaml::{Edit, Segment, Value};

use crate::model::{paths, segments};

const PIECES: &[&str] = &[
    "a", "word", "é", "🙂", " ", " ", "\n", "\n", "\t", "\r", ":", ": ", "#", " #", "-", "- ", "?",
    ",", "[", "]", "{", "}", "'", "\"", "\\", "|", ">", "&", "*", "!", "%", "@", "`", "0", "1",
    ".", "e", "_", "true", "null", "on", "~", "---", "...", "${x}", "<<", "\u{85}", "\u{A0}",
    "\u{2028}", "\u{FEFF}", "\u{7}", "\u{7F}", "\0",
];

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

pub fn string(rng: &mut Rng) -> String {
    match rng.u8(..5) {
        0 => pick(rng, &["one\ntwo", "one\n\n  two\n", "\n# one\n", "a: b\n- c\n\n"]).to_owned(),
        1 => format!("plain{}", rng.u8(..)),
        _ => (0..rng.usize(..5)).map(|_| pick(rng, PIECES)).collect(),
    }
}

fn new_key(rng: &mut Rng, parent: &Value) -> String {
    std::iter::repeat_with(|| string(rng)).find(|key| parent.get(key).is_none()).unwrap()
}

pub fn value(rng: &mut Rng, depth: usize) -> Value {
    match rng.u8(..if depth == 0 { 6 } else { 10 }) {
        0 => [Value::Null, true.into(), Value::empty_map(), Value::empty_list()][rng.usize(..4)]
            .clone(),
        1 => (f64::from(rng.i8(..)) / 4.0).into(),
        2..6 => string(rng).into(),
        6 | 7 => Value::list((0..rng.usize(1..4)).map(|_| value(rng, depth - 1))),
        _ => Value::map(
            (0..rng.usize(1..4))
                .map(|row| (format!("{}{row}", string(rng)), value(rng, depth - 1))),
        ),
    }
}

/// `old` with some rows changed, dropped, swapped or added, at any depth.
fn variation(rng: &mut Rng, old: &Value) -> Value {
    if segments(old).is_empty() {
        return if rng.u8(..4) == 0 { value(rng, 1) } else { old.clone() };
    }
    let rows = segments(old)
        .into_iter()
        .map(|row| (row.as_key().map(str::to_owned), variation(rng, old.child(&row).unwrap())));
    let mut rows: Vec<_> = rows.collect();
    let (a, b) = (rng.usize(..rows.len()), rng.usize(..rows.len()));
    match rng.u8(..6) {
        0 => _ = rows.remove(a),
        1 => rows.swap(a, b),
        2 => rows.insert(a, (Some(new_key(rng, old)), value(rng, 1))),
        _ => {}
    }
    match old {
        Value::Map(_) => Value::map(rows.into_iter().map(|(key, value)| (key.unwrap(), value))),
        _ => Value::list(rows.into_iter().map(|(_, value)| value)),
    }
}

/// An edit that has a meaning for `root`.
pub fn edit(rng: &mut Rng, root: &Value) -> Edit {
    let paths = paths(root);
    let path = paths[rng.usize(..paths.len())].clone();
    let old = root.at(&path).unwrap();
    let rows = segments(old);
    let key = old.as_map().map(|_| new_key(rng, old).into());
    let is_collection = key.is_some() || old.as_list().is_some();
    let row = rng.choice(&rows).map(|row| path.child(row.clone()));
    match (rng.u8(..9), row) {
        (0, Some(path)) => Edit::Unset { path },
        (1, Some(path)) => Edit::Move { path, position: rng.usize(..rows.len()) },
        (2, Some(path)) => Edit::Duplicate { path, key },
        (3, Some(path)) if key.is_some() => Edit::Rename { path, key: key.unwrap() },
        (4, Some(_)) => Edit::set(&path, variation(rng, old)),
        (5 | 6, _) if is_collection => {
            Edit::Insert { path, position: rng.usize(..=rows.len()), key, value: value(rng, 2) }
        }
        (7, _) if is_collection || old.is_null() => {
            let next = path.child(key.map_or(Segment::Index(rows.len()), Segment::Key));
            Edit::set(&next.key("deep"), value(rng, 1))
        }
        _ => Edit::set(&path, value(rng, 2)),
    }
}

struct Author<'a> {
    rng: &'a mut Rng,
    out: String,
    serial: usize,
}

pub fn document(rng: &mut Rng) -> String {
    let mut author = Author { rng, out: String::new(), serial: 0 };
    if author.rng.u8(..8) == 0 {
        let json = author.json(3);
        author.out = if author.rng.bool() { format!("{json:#}\n") } else { json.to_string() };
    } else {
        author.write(&[
            "",
            "",
            "---\n",
            "# heading\n",
            "# heading\n\n--- # start\n",
            "%YAML 1.1\n---\n",
        ]);
        let is_map = author.rng.u8(..5) > 0;
        author.block(is_map, 0, 3);
        author.write(&["\n", "\n", "", "\n\n", "\n...\n", "\n# end\n", "\n# end"]);
    }
    match author.rng.u8(..6) {
        0 => author.out.replace('\n', "\r\n"),
        1 => format!("\u{FEFF}{}", author.out),
        _ => author.out,
    }
}

impl Author<'_> {
    fn write(&mut self, choices: &[&str]) {
        self.serial += 1;
        self.out += &pick(self.rng, choices).replace('N', &self.serial.to_string());
    }

    fn line(&mut self, column: usize) {
        self.out += &format!("\n{:column$}", "");
    }

    fn comment(&mut self) {
        self.write(&["", "", "", "", " ", " # beside N", "   #é: [N"]);
    }

    fn json(&mut self, depth: usize) -> serde_json::Value {
        let rows = 0..self.rng.usize(..4);
        match self.rng.u8(if depth == 3 {
            3..4
        } else if depth == 0 {
            0..2
        } else {
            0..4
        }) {
            0 => self.rng.i8(..).into(),
            1 => "é \"text\"\n".into(),
            2 => rows.map(|_| self.json(depth - 1)).collect(),
            _ => rows.map(|row| (format!("k{row}"), self.json(depth - 1))).collect(),
        }
    }

    fn block(&mut self, is_map: bool, column: usize, depth: usize) {
        for row in 0..self.rng.usize(1..4) {
            if row > 0 {
                self.write(&["", "", "", "", "\n", "\n\n# free N\n", "\n\n\n"]);
                self.line(column);
            }
            if self.out.trim_end_matches(' ').ends_with('\n') && self.rng.u8(..4) == 0 {
                self.write(&["# above N"]);
                self.line(column);
            }
            if is_map && self.rng.u8(..20) == 0 {
                self.write(&["? kN"]);
                self.line(column);
                self.write(&[":"]);
            } else {
                self.write(if is_map {
                    &["kN:", "kN:", "é.N:", "'kN':", "\"k N\" :"]
                } else {
                    &["-"]
                });
            }
            self.block_value(is_map, column, depth);
        }
    }

    fn block_value(&mut self, in_map: bool, column: usize, depth: usize) {
        let inner = column + pick(self.rng, &[1, 2, 2, 4]);
        match self.rng.u8(..if depth == 0 { 8 } else { 16 }) {
            0 => self.comment(),
            1 => {
                self.write(&[" |", " |-", " >", " >-", " |+", " !!str |"]);
                self.comment();
                for _ in 0..self.rng.usize(1..3) {
                    self.line(inner);
                    self.write(&["text N", "# text", "a: b ", "text\n"]);
                }
            }
            2 => {
                self.comment();
                self.line(inner);
                let quote = pick(self.rng, &["", "'", "\""]);
                self.out += &format!("{quote}two\n{:inner$}lines{quote}", "");
            }
            3..10 => {
                self.write(&[" ", " ", "   "]);
                self.flow(column + 2, depth.min(2));
                self.comment();
                if self.rng.u8(..10) == 0 {
                    self.line(inner);
                    self.write(&["# under N"]);
                }
            }
            _ if !in_map && self.rng.u8(..4) > 0 => {
                let (padding, is_map) = (pick(self.rng, &[" ", " ", "   "]), self.rng.u8(..4) > 0);
                self.out += padding;
                self.block(is_map, column + 1 + padding.len(), depth - 1);
            }
            _ => {
                let is_map = self.rng.bool();
                let inner = if in_map && !is_map && self.rng.bool() { column } else { inner };
                self.write(&["", "", "", "", "", " &aN"]);
                self.comment();
                self.line(inner);
                self.block(is_map, inner, depth - 1);
            }
        }
    }

    fn flow(&mut self, column: usize, depth: usize) {
        if depth == 0 || self.rng.u8(..3) > 0 {
            return self.write(&[
                "vN",
                "two words",
                "N",
                "1.5",
                "true",
                "~",
                "'it''s'",
                "\"é\\n#\"",
                "!!str N",
                "&aN v",
                "{}",
                "[]",
            ]);
        }
        let (is_map, layout) = (self.rng.bool(), self.rng.u8(..4));
        self.write(if is_map { &["{", "{ "] } else { &["[", "[ "] });
        let count = self.rng.usize(1..4);
        for row in 0..count {
            if layout == 0 || (layout == 1 && self.rng.bool()) {
                self.comment();
                self.line(column);
            }
            self.write(if is_map {
                &["kN: ", "\"kN\":", "'kN' : "]
            } else {
                &["", "", "", "", "", "", "kN: "]
            });
            if !(self.out.ends_with(": ") && is_map && self.rng.u8(..10) == 0) {
                self.flow(column + 2, depth - 1);
            }
            self.write(if row + 1 < count {
                &[", ", ", ", ",", " , "]
            } else {
                &["", "", " ", ","]
            });
        }
        if layout == 0 {
            self.comment();
            self.line(column);
        }
        self.write(if is_map { &["}"] } else { &["]"] });
    }
}
