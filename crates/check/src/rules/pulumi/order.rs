//! References to what Pulumi has not reached yet. It takes resources and then variables in the
//! order of the document, each after what it refers to, but overlooks the references in several
//! options (pulumi-yaml 1.36.0, sort.go and expr.go).

use stackform_model::{
    Fix, Severity,
    program::{Declaration, Expr, Mention, Program, Reference, Role, Scope, part_path},
    ranking::sort_by_rank,
    words,
};
use stackform_yaml::{Edit, IndexMap, Path, Segment};

use super::{document::CYCLE, options};
use crate::rules::{Report, Rule, declared};

pub(super) const ORDER: Rule = Rule {
    code: "pulumi/order",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "Pulumi does not wait for what protect, deletedWith, replaceWith, \
        replacementTrigger, customTimeouts, envVarMappings or get.state refers to, nor for a \
        lookup's default provider. It takes resources from the top down and variables last, and \
        refuses a name that it has not reached.",
    failing: "resources:\n  app: {type: cpln:Identity, properties: {name: app, gvc: shop}, options: {deletedWith: \"${shop}\"}}\n  \
        shop: {type: cpln:Gvc, get: {id: shop}}",
    passing: "resources:\n  shop: {type: cpln:Gvc, get: {id: shop}}\n  \
        app: {type: cpln:Identity, properties: {name: app, gvc: shop}, options: {deletedWith: \"${shop}\"}}",
    check: declared,
};

/// The parts of a resource whose references Pulumi follows, in the order that it does.
const FOLLOWED: [&str; 7] =
    ["properties", "dependsOn", "parent", "provider", "providers", "id", "aliases"];

/// Where each resource and variable comes in Pulumi's order.
struct Ranks<'a> {
    by_path: IndexMap<&'a Path, usize>,
    /// The ranks, rising, of those that may break if they came sooner.
    delicate: Vec<usize>,
}

pub(super) fn check(program: &Program, report: &mut Report) {
    let is_delicate =
        |one: &Declaration| one.is_default_provider() || overlooked(one).next().is_some();
    let is_whole = program.unread().is_none() && program.cycles().is_empty();
    if !is_whole || !program.with_role(Role::Resource).any(|one| is_delicate(one)) {
        return;
    }
    let Some(sorted) = sorted(program, report) else { return };
    let is_delicate = |one: &Declaration| is_delicate(one) || one.role == Role::Lookup;
    let ranked = || sorted.iter().copied().zip(0..);
    let ranks = Ranks {
        by_path: ranked().map(|(one, rank)| (&one.path, rank)).collect(),
        delicate: ranked().filter(|(one, _)| is_delicate(one)).map(|(_, rank)| rank).collect(),
    };
    for owner in sorted {
        for mention in overlooked(owner) {
            let target = program.named(&mention.reference.root);
            if let Some(target) = target.filter(|target| ranks.is_after(target, owner)) {
                too_soon(program, owner, mention, target, &ranks, report);
            }
        }
        if owner.role == Role::Lookup
            && let Some(provider) = program.default_provider_for(owner)
            && ranks.is_after(provider, owner)
        {
            before_its_provider(owner, provider, report);
        }
    }
}

impl Ranks<'_> {
    fn is_after(&self, later: &Declaration, sooner: &Declaration) -> bool {
        self.by_path.get(&later.path) > self.by_path.get(&sooner.path)
    }

    /// Whether `later`, and all that lies between the two, can safely come first.
    fn may_swap(&self, later: &Declaration, sooner: &Declaration) -> bool {
        let count = |one: &Declaration| {
            self.delicate.partition_point(|rank| Some(rank) <= self.by_path.get(&one.path))
        };
        count(later) == count(sooner)
    }
}

/// `properties`, or the key under `options` or `get`, that a resource's reference stands in.
fn holder(mention: &Mention) -> &str {
    let key = |position| mention.path.segments().get(position).and_then(Segment::as_key);
    let part = key(2).filter(|part| part.eq_ignore_ascii_case("properties"));
    part.or(key(3)).unwrap_or_default()
}

fn turn(mention: &Mention) -> Option<usize> {
    let holder = holder(mention);
    FOLLOWED.iter().position(|part| part.eq_ignore_ascii_case(holder))
}

fn overlooked(owner: &Declaration) -> impl Iterator<Item = &Mention> {
    let mentions = owner.mentions.iter().filter(|_| owner.role == Role::Resource);
    mentions.filter(|mention| turn(mention).is_none() && options::is_run(owner, &mention.path))
}

/// What Pulumi takes before a declaration, the last of them first.
fn needs<'a>(program: &'a Program, owner: &'a Declaration) -> Vec<&'a Declaration> {
    let mut mentions: Vec<_> = owner.mentions.iter().collect();
    let mut provider = None;
    if owner.role == Role::Resource {
        mentions.retain(|mention| turn(mention).is_some());
        sort_by_rank(&mut mentions, |mention| turn(mention).unwrap_or_default());
        provider = program.default_provider_for(owner);
    }
    let named = mentions.iter().filter_map(|mention| program.named(&mention.reference.root));
    let named = named.map(|one| &**one).filter(|one| one.role != Role::Config);
    named.chain(provider).rev().collect()
}

/// A chain may be as long as the document, so this does not recurse.
fn sorted<'a>(program: &'a Program, report: &mut Report) -> Option<Vec<&'a Declaration>> {
    let all = program.declarations().iter();
    let variables = all.filter(|one| matches!(one.role, Role::Variable | Role::Lookup));
    let mut is_done = IndexMap::default();
    let mut sorted = Vec::new();
    for start in program.with_role(Role::Resource).chain(variables) {
        let mut stack: Vec<(&Declaration, Vec<&Declaration>)> = Vec::new();
        let mut next = Some(&**start);
        loop {
            match next.map(|one| (one, is_done.get(&one.path))) {
                Some((one, None)) => {
                    is_done.insert(&one.path, false);
                    stack.push((one, needs(program, one)));
                }
                Some((closing, Some(false))) => {
                    let open = stack.iter().map(|(one, _)| *one);
                    let circle: Vec<_> = open.skip_while(|one| one.path != closing.path).collect();
                    through_default_provider(program, &circle, report);
                    return None;
                }
                Some(_) => {}
                None => {
                    let Some((finished, _)) = stack.pop() else { break };
                    is_done.insert(&finished.path, true);
                    sorted.push(finished);
                }
            }
            next = stack.last_mut().and_then(|(_, needs)| needs.pop());
        }
    }
    Some(sorted)
}

/// The references alone make no circle, so one step of this one is to a default provider.
fn through_default_provider(program: &Program, circle: &[&Declaration], report: &mut Report) {
    let mut steps = circle.iter().zip(circle.iter().cycle().skip(1));
    let Some((user, provider)) = steps.find(|(user, next)| {
        user.role == Role::Resource
            && program.default_provider_for(user).is_some_and(|own| own.path == next.path)
    }) else {
        return;
    };
    let (user_name, provider) = (words::quoted(&user.name), words::quoted(&provider.name));
    let message = format!(
        "{user_name} gets the default provider {provider}, which itself waits for {user_name}. \
        Give {user_name} another provider."
    );
    report.at_path(&CYCLE, user.path.clone(), message).on_key();
}

fn too_soon(
    program: &Program,
    owner: &Declaration,
    mention: &Mention,
    target: &Declaration,
    ranks: &Ranks,
    report: &mut Report,
) {
    let scope = Scope::new(program);
    let (advice, fix) = if target.role == Role::Resource {
        let depends_on = scope.whole(owner).field("options.dependsOn");
        let is_open = depends_on.is_editable() && depends_on.count().is_some();
        let edit = depends_on.append(Reference::to(&target.name).to_string());
        let fix = Fix::choice(format!("Add {} to Depends on", target.name), [edit]);
        let fix = Some(fix).filter(|_| is_open && ranks.may_swap(target, owner));
        ("Move it above this resource, or add it to Depends on.", fix)
    } else {
        let is_alone = !mention.in_key
            && mention.written(program) == Some(&Reference::to(&target.name).to_string());
        let is_literal = matches!(Expr::of(&target.value), Expr::Bool(_) | Expr::Text(_));
        let edit = Edit::set(&mention.path, target.value.clone());
        let fix = Fix::choice("Write the value out", [edit]);
        ("Use config, or write the value out.", Some(fix).filter(|_| is_alone && is_literal))
    };
    let message = format!(
        "Pulumi does not wait for what {} refers to, and has not reached {} yet. {advice}",
        holder(mention),
        words::quoted(&target.name)
    );
    report.at_path(&ORDER, mention.path.clone(), message).fixes(fix);
}

fn before_its_provider(lookup: &Declaration, provider: &Declaration, report: &mut Report) {
    let message = format!(
        "Pulumi runs this lookup before it has reached its default provider, {}. Move that \
        provider to the top of the resources.",
        words::quoted(&provider.name)
    );
    let finding = report.at_path(&ORDER, lookup.path.clone(), message).on_key();
    // A provider that refers to something may lead back to this lookup.
    let invoke = lookup.invoke().filter(|invoke| !invoke.is_short && provider.mentions.is_empty());
    if let Some(invoke) = invoke.filter(|invoke| invoke.options().is_none()) {
        let options = part_path(invoke.body, &lookup.path.key(invoke.key.clone()), "options");
        let edit = Edit::set(&options.key("provider"), Reference::to(&provider.name).to_string());
        finding.safe(format!("Name {} as its provider", provider.name), [edit]);
    }
}
