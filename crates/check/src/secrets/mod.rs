//! Secrets written out in a document: where they are, and copies and messages without them.
//!
//! `scanner` judges one text, and `walk` gives it each value of a declaration with what its place
//! says of it. A value in a place that can hold secrets is doubtful unless it is plainly harmless.

mod companions;
mod exposure;
mod findings;
mod lines;
mod messages;
mod place;
mod removal;
pub mod scanner;
mod sketch;
mod stack_file;
mod stack_values;
mod unread;
mod walk;

use std::ops::Range;

use stackform_model::{
    Design,
    program::{Program, Role},
    ranking::sort_by_rank,
};
use stackform_yaml::{Document, Path};

pub use self::{
    companions::{Purpose, screened_companions},
    exposure::Exposure,
    findings::{Findings, Scan},
    messages::{HIDDEN, Hidden, shown_key},
    removal::{move_parts_to_config, name_of},
    stack_values::may_hold_secret,
    walk::Literal,
};
pub use self::{
    findings::secret_config,
    lines::{hidden_lines, is_harmless_line, is_plain_key, safe_start},
    messages::{masked, shown_path, syntax_refusal},
    removal::left_out,
    stack_file::hidden_stack_lines,
    walk::Level,
};
pub(crate) use self::{
    messages::{is_about_a_secret, mask_known, mask_near},
    removal::make_config_secret,
    stack_file::in_stack_file,
    stack_values::names_a_setting,
    unread::{found_by_main, mask_unread},
};

/// A value that is a secret, or stands where one could.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// Tells it from the others, and stays the same while its value is edited.
    pub id: String,
    /// `None` in a comment, and in text that does not parse.
    pub path: Option<Path>,
    /// Where it is, in the form's words.
    pub place: String,
    pub line: usize,
    pub level: Level,
    /// The value, with any secret in it hidden. Empty for a secret.
    pub text: String,
}

/// A text that may be stored or sent, and what was found in the original.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screened {
    pub text: String,
    /// In the order of the text, whether left out or not.
    pub items: Vec<Item>,
}

const COMMENT: &str = "a comment";
const UNPARSED: &str = "text that does not parse";

/// The design without its secrets and its doubtful values, but for the doubtful ones in `kept`.
/// Fails with the reason where it cannot be made safe.
pub fn for_sharing(design: &Design, kept: &[String]) -> Result<Screened, String> {
    if let Some(next) = design.document().next_document() {
        let line = next.line;
        return Err(format!(
            "The second document, from line {line}, cannot be checked. Take it out."
        ));
    }
    let kept: stackform_yaml::IndexSet<&String> = kept.iter().collect();
    screened(design, Level::Harmless, &|item| match item.level {
        Level::Secret => true,
        Level::Doubtful => !kept.contains(&item.id),
        Level::Harmless => false,
    })
}

/// The design without its secrets, but for those in `kept`. It never fails: what cannot be replaced
/// by config is cut out of its line.
pub fn for_storing(design: &Design, kept: &[String]) -> Screened {
    let is_whole = design.document().next_document().is_none();
    let by_path =
        is_whole.then(|| screened(design, Level::Secret, &|item| !kept.contains(&item.id)));
    match by_path {
        Some(Ok(screened)) => screened,
        _ => for_storing_unparsed(design.text(), Some(design), kept),
    }
}

/// The same for text that does not parse. `earlier` is the design as it last did.
pub fn for_storing_unparsed(text: &str, earlier: Option<&Design>, kept: &[String]) -> Screened {
    let ranges = lines::in_unparsed(text, earlier, kept);
    let (mut numbers, mut done, mut line) = (Vec::new(), 0, 1);
    for range in &ranges {
        line += text.get(done..range.start).unwrap_or_default().matches('\n').count();
        done = range.start;
        numbers.push(line);
    }
    numbers.dedup();
    let item = |line: &usize| Item::without_path(UNPARSED, *line);
    let items = numbers.iter().map(item).collect();
    match kept.iter().any(|id| id == UNPARSED) {
        true => Screened { text: text.to_owned(), items },
        false => Screened { text: removal::without_ranges(text, &ranges, numbers), items },
    }
}

fn screened(
    design: &Design,
    least: Level,
    is_left_out: &dyn Fn(&Item) -> bool,
) -> Result<Screened, String> {
    let (document, findings) = (design.document(), Findings::all(design.program(), least));
    let (mut items, mut literals) = (Vec::new(), Vec::new());
    let by_main = lines::by_main(design, least);
    let by_main =
        by_main.iter().filter(|one| findings.at(&one.path).all(|own| own.level < one.level));
    // What a program inherits is written, and screened, in its project file.
    let own = findings.iter().filter(|one| !design.program().owner(&one.path).is_inherited);
    for literal in own.chain(by_main) {
        let item = Item::of(design, &findings, literal);
        literals.extend(is_left_out(&item).then_some(literal));
        items.push(item);
    }
    let comments = screen_comments(document, &findings, least, is_left_out, &mut items);
    sort_by_rank(&mut items, |item| item.line);
    Ok(Screened { text: removal::without(design, &literals, &comments)?, items })
}

/// Adds an item for each comment that may hold a secret, and gives those that are left out.
fn screen_comments(
    document: &Document,
    findings: &Findings,
    least: Level,
    is_left_out: &dyn Fn(&Item) -> bool,
    items: &mut Vec<Item>,
) -> Vec<Range<usize>> {
    let mut comments = Vec::new();
    let telling =
        lines::telling_comments(document, &lines::comments(document), &findings.distinctive());
    for (range, level) in telling.into_iter().filter(|(_, level)| *level >= least) {
        let mut item =
            Item { level, ..Item::without_path(COMMENT, document.position(range.start).line) };
        if level == Level::Doubtful {
            item.id = format!("{COMMENT} on line {}", item.line);
            item.text = document.text().get(range.clone()).unwrap_or_default().to_owned();
        }
        comments.extend(is_left_out(&item).then_some(range));
        items.push(item);
    }
    comments
}

impl Item {
    fn of(design: &Design, findings: &Findings, literal: &Literal) -> Self {
        let Literal { path, level, .. } = literal;
        let line = design.document().position(design.document().locate(path).start).line;
        let secret = findings.at(path).find(|one| one.level == Level::Secret && !one.in_key);
        let hidden = || Some(stackform_model::program::Reference::to("hidden"));
        let text = match secret {
            _ if *level == Level::Secret => String::new(),
            Some(secret) => {
                let parts = secret.parts.iter().map(|part| (part.range.clone(), hidden()));
                secret.sketch().replaced(parts.collect()).replace("${hidden}", HIDDEN)
            }
            None => stackform_model::words::plain(&literal.value),
        };
        let (id, place) = (shown_path(path), place_of(design.program(), path));
        Self { id, path: Some(path.clone()), place, line, level: *level, text }
    }

    fn without_path(place: &str, line: usize) -> Self {
        let (id, place) = (place.to_owned(), place.to_owned());
        Self { id, path: None, place, line, level: Level::Secret, text: String::new() }
    }
}

/// Such as `api › DB_PASSWORD`, or `api › args 2`.
fn place_of(program: &Program, path: &Path) -> String {
    let owner = program.owner(path);
    let position =
        path.last().and_then(|last| last.as_index()).map(|index| format!(" {}", index + 1));
    let place = match (owner.role, name_of(program.root(), path)) {
        (Role::Project, _) => return shown_path(path),
        (Role::Config, _) => format!("Config › {}", owner.name),
        (Role::Variable, None) => format!("Variables › {}", owner.name),
        (Role::Output, None) => format!("Outputs › {}", owner.name),
        (_, Some(name)) => format!("{} › {}", owner.name, shown_key(name)),
        (_, None) => owner.name.to_string(),
    };
    masked(&place) + &position.unwrap_or_default()
}
