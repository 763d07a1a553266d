//! Undo and redo, over whole texts.

use std::{collections::VecDeque, sync::Arc};

use stackform_core::{Companions, form::Unfinished};
use stackform_yaml::Path;

use super::origin::Origin;

#[derive(Clone, PartialEq)]
pub struct Snapshot {
    pub text: Arc<str>,
    pub companions: Companions,
    pub origin: Origin,
    pub subject: Path,
    pub unfinished: Vec<Unfinished>,
}

/// Where a run of keys is going. A run is one step.
#[derive(Clone, PartialEq)]
pub enum Typing {
    Field(Path),
    Code,
}

#[derive(Default)]
pub struct History {
    past: VecDeque<Snapshot>,
    future: Vec<Snapshot>,
    typing: Option<Typing>,
}

const MAX_STEPS: usize = 500;
const MAX_BYTES: usize = 64 << 20;

impl History {
    /// Notes a change from `before` to the text `after`, with these boxes unfinished.
    pub fn record(
        &mut self,
        before: impl FnOnce() -> Snapshot,
        after: &str,
        unfinished: &[Unfinished],
        typing: Option<Typing>,
    ) {
        self.future.clear();
        if typing.is_none() || typing != self.typing {
            self.past.push_back(before());
            self.typing = typing;
            self.forget_oldest();
        } else if self
            .past
            .back()
            .is_some_and(|start| *start.text == *after && start.unfinished == unfinished)
        {
            // The run has come back to where it began, so undoing it would seem to do nothing.
            self.past.pop_back();
            self.typing = None;
        }
    }

    /// How things stood before the run that is going on, if it is this one.
    pub fn start_of(&self, run: &Typing) -> Option<&Snapshot> {
        self.past.back().filter(|_| self.typing.as_ref() == Some(run))
    }

    pub fn end_typing(&mut self) {
        self.typing = None;
    }

    pub fn undo(&mut self, now: Snapshot) -> Option<Snapshot> {
        let earlier = self.past.pop_back()?;
        self.future.push(now);
        self.typing = None;
        Some(earlier)
    }

    pub fn redo(&mut self, now: Snapshot) -> Option<Snapshot> {
        let later = self.future.pop()?;
        self.past.push_back(now);
        Some(later)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    fn forget_oldest(&mut self) {
        let mut bytes: usize = self.past.iter().map(|step| step.text.len()).sum();
        while self.past.len() > MAX_STEPS || (bytes > MAX_BYTES && self.past.len() > 1) {
            bytes -= self.past.pop_front().map_or(0, |step| step.text.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use stackform_yaml::{Document, Edit};

    use super::*;

    fn snapshot(text: &str) -> Snapshot {
        Snapshot {
            text: text.into(),
            companions: Companions::default(),
            origin: Origin::default(),
            subject: Path::root(),
            unfinished: Vec::new(),
        }
    }

    /// Starts from "", makes each change, then lists the texts that undo goes through.
    fn undone(changes: &[(&str, Option<&str>)]) -> Vec<String> {
        let (mut history, mut now) = (History::default(), snapshot(""));
        for (text, field) in changes {
            let typing = field.map(|name| Typing::Field(Path::root().key(name)));
            history.record(|| now.clone(), text, &[], typing);
            now = snapshot(text);
        }
        std::iter::from_fn(|| history.undo(now.clone())).map(|step| step.text.to_string()).collect()
    }

    #[test]
    fn keys_in_one_field_are_one_step() {
        let changes = [("a", Some("x")), ("ab", Some("x")), ("abc", Some("y")), ("abcd", None)];
        assert_eq!(undone(&changes), ["abc", "ab", ""]);
    }

    #[test]
    fn typing_that_cancels_out_leaves_no_step() {
        assert_eq!(undone(&[("a", None), ("ab", Some("x")), ("a", Some("x"))]), [""]);
    }

    #[test]
    fn a_change_after_undo_drops_the_redo_steps() {
        let mut history = History::default();
        history.record(|| snapshot(""), "a", &[], None);
        history.undo(snapshot("a"));
        assert!(history.can_redo());
        history.record(|| snapshot(""), "b", &[], None);
        assert!(!history.can_redo());
    }

    /// Against a list of the texts at which a step ended, and a place in it.
    #[test]
    fn undo_and_redo_restore_the_exact_text_after_any_run_of_changes() {
        const START: &str = "\u{FEFF}# kept\r\na:   'x' # beside\r\nb: [ 1,2 ]\r\n";
        for seed in 0..300 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut history, mut now) = (History::default(), snapshot(START));
            let (mut texts, mut at, mut run) = (vec![now.text.clone()], 0_usize, None);
            for _ in 0..40 {
                match random.u8(..6) {
                    0 => {
                        now = history.undo(now.clone()).unwrap_or(now);
                        (at, run) = (at.saturating_sub(1), None);
                    }
                    1 => {
                        now = history.redo(now.clone()).unwrap_or(now);
                        at = (at + 1).min(texts.len() - 1);
                    }
                    2 => {
                        history.end_typing();
                        run = None;
                    }
                    _ => {
                        let path = Path::root().key(random.choice(["a", "b", "c"]).unwrap());
                        let edit = Edit::set(&path, random.choice(["x", "é: #", "1\n2"]).unwrap());
                        let edited = Document::parse(&now.text).unwrap().apply(&[edit]).unwrap();
                        if edited.text() == &*now.text {
                            continue;
                        }
                        let typing = random.bool().then_some(Typing::Field(path));
                        history.record(|| now.clone(), edited.text(), &[], typing.clone());
                        now = snapshot(edited.text());
                        let goes_on = typing.is_some() && typing == run;
                        texts.truncate(at + usize::from(!goes_on));
                        let is_cancelled = texts.last() == Some(&now.text);
                        texts.extend((!is_cancelled).then(|| now.text.clone()));
                        (at, run) = (texts.len() - 1, typing.filter(|_| !is_cancelled));
                    }
                }
                assert_eq!(now.text, texts[at], "seed {seed}");
                assert_eq!(history.can_redo(), at + 1 < texts.len(), "seed {seed}");
            }
            let first = std::iter::from_fn(|| history.undo(now.clone())).last().unwrap_or(now);
            assert_eq!(&*first.text, START, "seed {seed}");
        }
    }

    #[test]
    fn only_the_latest_steps_are_kept() {
        let texts: Vec<String> = (0..MAX_STEPS + 10).map(|step| step.to_string()).collect();
        let changes: Vec<_> = texts.iter().map(|text| (text.as_str(), None)).collect();
        let steps = undone(&changes);
        assert_eq!((steps.len(), steps.last().unwrap().as_str()), (MAX_STEPS, "9"));
    }
}
