//! Brings a switch's resources back, as the starter writes them.

use stackform_model::{Design, Project, program::Role};
use stackform_yaml::{Document, Edit, EditError, Path, Segment, Value};

use crate::{
    Starter,
    place::follow,
    removing::{belongings, resource},
};

impl Starter {
    /// With those of the resources that it lacks, what referred to them and what they read.
    pub(crate) fn with_restored(
        &self,
        project: &Project,
        names: &[String],
    ) -> Result<Design, EditError> {
        let program = project.design().program();
        let switched = self.questions().iter().flat_map(|question| &question.includes);
        let absent = switched.filter(|name| resource(program, name).is_none()).cloned();
        let (wanted, others): (Vec<_>, Vec<_>) = absent.partition(|name| names.contains(name));
        let template = self.without(&self.project, &others)?;
        let original = template.program();

        let mut paths = belongings(original, &wanted, &|_, _| true);
        // A part of something that the user has deleted has nowhere to go.
        paths.retain(|path| {
            original.owner(path).path == *path || program.owner(path).role != Role::Project
        });
        let mut pending = paths.clone();
        while let Some(path) = pending.pop() {
            let mentions =
                original.owner(&path).mentions.iter().filter(|one| one.path.starts_with(&path));
            for read in mentions.filter_map(|mention| original.named(&mention.reference.root)) {
                if read.role != Role::Resource
                    && program.named(&read.name).is_none()
                    && !paths.contains(&read.path)
                {
                    paths.push(read.path.clone());
                    pending.push(read.path.clone());
                }
            }
        }
        paths.sort_by_key(|path| template.document().locate(path).start);
        let mut document = project.design().document().clone();
        for path in &paths {
            document = put_back(&document, template.document(), path)?;
        }
        Ok(project.design().with_document(document)?)
    }
}

/// With the template's value at a path, unless the document has one of its own there.
fn put_back(document: &Document, template: &Document, path: &Path) -> Result<Document, EditError> {
    let (root, original) = (document.root(), template.root());
    let (Some(value), Some(parent), Some(last)) = (original.at(path), path.parent(), path.last())
    else {
        return Ok(document.clone());
    };
    let Some(parent) = follow(original, root, &parent) else { return Ok(document.clone()) };
    if let (Some(items), Segment::Index(index)) = (root.at(&parent).and_then(Value::as_list), last)
    {
        let is_it = |item: &Value| {
            item == value || item.get("name").is_some_and(|name| Some(name) == value.get("name"))
        };
        let insert = Edit::Insert {
            path: parent,
            position: items.len().min(*index),
            key: None,
            value: value.clone(),
        };
        return if items.iter().any(is_it) {
            Ok(document.clone())
        } else {
            document.apply(&[insert])
        };
    }
    let target = parent.child(last.clone());
    let start =
        |of: &Path, length: usize| of.segments().iter().take(length).cloned().collect::<Path>();
    let depth = (0..target.len()).find(|depth| root.at(&start(&target, depth + 1)).is_none());
    let absent = depth.and_then(|depth| Some((depth, target.segments().get(depth..)?)));
    let Some((depth, [Segment::Key(key), below @ ..])) = absent else {
        return Ok(document.clone());
    };
    let value = below.iter().rev().fold(value.clone(), |inner, step| match step {
        Segment::Key(key) => Value::map([(key.clone(), inner)]),
        Segment::Index(_) => Value::list([inner]),
    });
    let holder = start(&target, depth);
    let edit = match root.at(&holder).and_then(Value::as_map) {
        Some(map) => {
            let siblings = original.at(&start(path, depth)).and_then(Value::as_map);
            let earlier =
                siblings.into_iter().flat_map(|map| map.keys()).take_while(|one| *one != &**key);
            let position =
                earlier.filter_map(|one| map.position(one)).last().map_or(0, |last| last + 1);
            Edit::Insert { path: holder, position, key: Some(key.clone()), value }
        }
        None => Edit::set(&holder.key(key.clone()), value),
    };
    let plain = document.apply(&[edit])?;
    let gaps = |document: &Document| document.text().lines().filter(|line| line.is_empty()).count();
    let has_new_gap = gaps(&plain) > gaps(document);
    Ok(as_written(&plain, &target, template, path, has_new_gap).unwrap_or(plain))
}

/// With an entry's lines as the template has them, comments and all, if they read the same there.
fn as_written(
    document: &Document,
    target: &Path,
    template: &Document,
    path: &Path,
    has_new_gap: bool,
) -> Option<Document> {
    let (own, theirs) = (Lines::of(document, target)?, Lines::of(template, path)?);
    let mut above = template.text().get(..theirs.start)?.lines().rev();
    let is_comment = |line: &&str| {
        line.get(theirs.indent..).is_some_and(|rest| rest.starts_with('#'))
            && line.trim_start().starts_with('#')
    };
    let mut lines: Vec<_> = above.clone().take_while(is_comment).collect();
    let follows_gap = above.nth(lines.len()).is_some_and(str::is_empty);
    lines.reverse();
    lines.extend(template.text().get(theirs.start..theirs.end)?.lines());
    let moved = |line: &&str| match line
        .get(theirs.indent..)
        .filter(|_| line.starts_with(&" ".repeat(theirs.indent)))
    {
        Some(rest) => " ".repeat(own.indent) + rest,
        None => (*line).to_owned(),
    };
    let text = document.text();
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let lines = Vec::from_iter(lines.iter().map(moved)).join(line_end);
    // An insertion may set an entry apart, which the starter does not.
    let before = text.get(..own.start)?;
    let closed = before.strip_suffix(line_end).filter(|rest| rest.ends_with('\n'));
    let before = closed.filter(|_| has_new_gap && !follows_gap).unwrap_or(before);
    let edited = Document::parse_first(&[before, &lines, text.get(own.end..)?].concat()).ok()?;
    (edited.root() == document.root()).then_some(edited)
}

/// The whole lines of an entry of a block map, without the last line's end.
struct Lines {
    start: usize,
    end: usize,
    indent: usize,
}

impl Lines {
    fn of(document: &Document, path: &Path) -> Option<Self> {
        let (text, span) = (document.text(), document.entry_span(path)?);
        document.key_span(path)?;
        let is_flow = text.get(document.span(&path.parent()?)?.start..)?.starts_with('{');
        let start = text.get(..span.start)?.rfind('\n')? + 1;
        let margin = text.get(start..span.start)?;
        let last = text.get(..span.end)?.trim_end().len();
        let end = text.get(last..)?.find(['\r', '\n']).map_or(text.len(), |length| last + length);
        (!is_flow && margin.trim_start_matches(' ').is_empty()).then_some(Self {
            start,
            end,
            indent: margin.len(),
        })
    }
}
