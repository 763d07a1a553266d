//! Which passwords are one secret. Equal values are not enough, since `shop` may be the password of
//! both a database and a broker. The files must also say so: by a variable or an alias, by a client
//! that names its server, or by one name in services that run the same app.

use std::ops::Range;

use stackform_check::secrets::scanner::{self, is_among, is_name_character, runs};
use stackform_yaml::IndexMap;

use super::{hosts::Directory, ports, project::Project, text::Text};
use crate::model::{Phrase, hosts::names_host};

/// Words by which a client's variable means its database, whichever that is.
const DATABASE_WORDS: &str = "db database sql datasource jdbc pg";
const DATABASES: &str = "postgres postgis timescaledb mysql mariadb percona mongo mongodb mssql";
/// A service calls few others, and has few passwords with one value.
const MOST_CANDIDATES: usize = 32;

/// A password in one place.
#[derive(Clone, Default)]
pub(crate) struct Occurrence {
    pub service: usize,
    /// Positions among the project's phrases, and among that one's words.
    pub phrase: usize,
    pub word: usize,
    pub range: Range<usize>,
    pub value: String,
    /// Of the variable or label that it stands in.
    pub name: String,
    /// What the text around it calls it. Empty if it is the variable's whole value.
    pub label: String,
    pub host: String,
    /// The secret that a Compose variable has become, if it is the value of one.
    pub variable: Option<usize>,
    /// Only its value tells that it is a password.
    pub is_repeat: bool,
    /// The same for an anchor and its aliases, and for one line of an env file wherever it is read.
    pub origin: String,
}

impl Occurrence {
    pub fn in_phrase(service: usize, number: usize, phrase: &Phrase) -> Self {
        let origin = match phrase.origin.at.value().and_then(|value| value.as_str()) {
            Some(text) => text.as_ptr().addr().to_string(),
            None => format!("{} {}", phrase.origin.at.file(), phrase.origin.at.path()),
        };
        Self { service, phrase: number, name: phrase.name.clone(), origin, ..Self::default() }
    }

    /// A few words to name its config by.
    pub fn config_name(&self, service: &str) -> String {
        match (self.name.as_str(), self.label.as_str()) {
            ("", "") => format!("{service} secret"),
            (name, "") => name.to_owned(),
            ("", label) => format!("{service} {label}"),
            (name, label) if scanner::subject_of(label).is_empty() => format!("{name} {label}"),
            (_, label) => format!("{service} {label}"),
        }
    }
}

/// What is known of a service.
#[derive(Default)]
struct Facts {
    /// The words of its key and its image.
    words: Vec<String>,
    /// It is a database, a cache or a broker, whose passwords are its own.
    is_store: bool,
    /// The services that it names or waits for, each with the words of the variable that names it.
    callees: Vec<(usize, Option<Vec<String>>)>,
}

struct Ties<'o> {
    all: &'o [Occurrence],
    directory: Directory,
    services: Vec<Facts>,
    /// For each phrase, the services that it names, and whether it names the user `root`.
    phrases: Vec<(Vec<usize>, bool)>,
    by_service: IndexMap<(usize, &'o str), Vec<usize>>,
}

/// For each occurrence, the position of the one that stands for its secret.
pub(crate) fn leaders(project: &mut Project, all: &[Occurrence]) -> Vec<usize> {
    let ties = Ties::of(project, all);
    let mut leaders: Vec<usize> = (0..all.len()).collect();
    let mut firsts = IndexMap::default();
    // Stores go first, so that a name which they share with a client leads to them.
    let mut order: Vec<_> = all.iter().enumerate().collect();
    order.sort_by_cached_key(|(_, one)| {
        (one.is_repeat, !ties.is_store(one.service), one.variable.is_none())
    });
    for (position, one) in order {
        let mut first = |kind: &'static str, key: String| {
            Some(*firsts.entry((kind, key, &one.value)).or_insert(position))
                .filter(|first| *first != position)
        };
        let same_origin = first("origin", one.origin.clone());
        let same_name = first("name", format!("{} {}", one.name, one.label));
        let same_host = first("host", one.host.clone()).filter(|_| !one.host.is_empty());
        let same_value = first("value", String::new()).filter(|_| one.is_repeat);
        let is_client = !one.name.is_empty() && !ties.is_store(one.service);
        if one.variable.is_some() {
            continue;
        }
        let other = (ties.server_of(position, one).or(same_origin))
            .or(same_host)
            .or(same_name.filter(|_| is_client))
            .or(same_value);
        let Some(leader) = other.map(|other| root(&mut leaders, other)) else { continue };
        let own = root(&mut leaders, position);
        leaders.get_mut(own).into_iter().for_each(|own| *own = leader);
    }
    (0..all.len()).map(|position| root(&mut leaders, position)).collect()
}

fn root(leaders: &mut [usize], start: usize) -> usize {
    let step = |position: &usize| leaders.get(*position).copied().filter(|next| next != position);
    let root = std::iter::successors(Some(start), step).last().unwrap_or(start);
    leaders.get_mut(start).into_iter().for_each(|own| *own = root);
    root
}

impl<'o> Ties<'o> {
    fn of(project: &mut Project, all: &'o [Occurrence]) -> Self {
        let directory = Directory::of(project);
        let mut services = Vec::new();
        for service in &project.services {
            let image = service.image_text();
            let words =
                scanner::subject_of(&format!("{} {}", service.key, ports::image_name(&image)));
            let awaited = service.field.entries_of("depends_on").iter().take(MOST_CANDIDATES);
            let callees =
                awaited.filter_map(|(name, _)| Some((*project.positions.get(&**name)?, None)));
            let is_store = ports::usual_port(&image).is_some();
            services.push(Facts { words, is_store, callees: callees.collect() });
        }
        let mut phrases = Vec::new();
        for (caller, phrase) in project.phrases_mut().filter(|_| !all.is_empty()) {
            let text = phrase.words.iter().map(Text::sketch).collect::<Vec<_>>().join(" ");
            let names = || runs(&text, is_name_character).map(|(_, name)| name);
            let named = names().filter_map(|name| directory.find(caller, name));
            let named: Vec<_> =
                named.filter(|callee| *callee != caller).take(MOST_CANDIDATES).collect();
            let mut subject = scanner::subject_of(&phrase.name);
            let is_host = subject.pop().is_some_and(|last| names_host(&last));
            if let Some(facts) = services.get_mut(caller).filter(|_| is_host) {
                let room = MOST_CANDIDATES.saturating_sub(facts.callees.len());
                facts
                    .callees
                    .extend(named.iter().take(room).map(|callee| (*callee, Some(subject.clone()))));
            }
            phrases.push((named, names().any(|name| name == "root" || name == "-uroot")));
        }
        let mut by_service = IndexMap::<_, Vec<usize>>::default();
        for (position, one) in all.iter().enumerate().filter(|(_, one)| !one.is_repeat) {
            by_service.entry((one.service, one.value.as_str())).or_default().push(position);
        }
        Self { all, directory, services, phrases, by_service }
    }

    fn is_store(&self, service: usize) -> bool {
        self.services.get(service).is_some_and(|facts| facts.is_store)
    }

    /// The same password at the server that this one is for.
    fn server_of(&self, position: usize, one: &Occurrence) -> Option<usize> {
        let (named, names_root) = self.phrases.get(one.phrase)?;
        let is_root = *names_root || one.name.to_lowercase().contains("root");
        let at = |server: usize| {
            let candidates = self.by_service.get(&(server, one.value.as_str()))?;
            let others =
                candidates.iter().take(MOST_CANDIDATES).filter(|other| **other != position);
            let others = others.filter_map(|other| Some((*other, self.all.get(*other)?)));
            let rank = |other: &Occurrence| {
                (other.name.to_lowercase().contains("root") != is_root, !other.label.is_empty())
            };
            let own = others.filter(|(_, other)| other.host.is_empty());
            Some(own.min_by_key(|(_, other)| rank(other))?.0)
        };
        if !one.host.is_empty() {
            let is_local = is_among("localhost 127.0.0.1", &one.host);
            return at(self
                .directory
                .find(one.service, &one.host)
                .or(is_local.then_some(one.service))?);
        }
        if let Some(found) = named.iter().find_map(|server| at(*server)) {
            return Some(found);
        }
        // A health check or a start-up script logs in to its own service.
        let is_login = one.is_repeat || one.label == "password" || self.is_store(one.service);
        if let Some(found) = at(one.service).filter(|_| is_login && !one.label.is_empty()) {
            return Some(found);
        }
        let subject = scanner::subject_of(&format!("{} {}", one.name, one.label));
        let callees = &self.services.get(one.service)?.callees;
        let by_variable = callees.iter().filter(|(_, stem)| {
            stem.as_ref().is_some_and(|stem| {
                subject.starts_with(stem) && stem.is_empty() == subject.is_empty()
            })
        });
        let by_name = callees.iter().filter(|(server, _)| self.is_about(&subject, *server));
        let mut by_name = by_name.filter_map(|(server, _)| at(*server));
        let only = by_name.next().filter(|first| by_name.all(|other| other == *first));
        by_variable.into_iter().find_map(|(server, _)| at(*server)).or(only)
    }

    /// Whether the words of a variable's name mean a service: `REDIS_PASSWORD`, `DB_PASS`.
    fn is_about(&self, subject: &[String], server: usize) -> bool {
        let Some(Facts { words, .. }) = self.services.get(server) else { return false };
        let is_database = words.iter().any(|word| is_among(DATABASES, word));
        let means = |word: &String| {
            words.iter().any(|own| {
                own == word
                    || own.len() > 3 && word.starts_with(own)
                    || word.len() > 3 && own.starts_with(word)
            }) || is_database && is_among(DATABASE_WORDS, word)
        };
        subject.iter().any(means)
    }
}
