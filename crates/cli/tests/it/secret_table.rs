//! A model-labelled table of secrets and look-alikes, through every route that a value can take.
//!
//! A row is a label, a variable's name and its value. «…» marks the secret part. `{hex:32}` and its
//! like are filled in here, and `{}` is taken out, so that the files hold nothing token-shaped. The
//! scanner was tuned on one half and never on the other: do not mend it by that one's failures.

use std::collections::HashSet;

use stackform_core::{Catalog, Design, Value, program::text, secrets};

use crate::sandbox::Sandbox;

struct Row {
    name: String,
    value: String,
    /// Empty for a look-alike.
    secret: String,
}

fn rows(table: &str) -> Vec<Row> {
    let mut random = fastrand::Rng::with_seed(1);
    let row = |line: &str| {
        let [_, name, value] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let value = filled(&value.replace("\\n", "\n"), &mut random);
        let secret = value.split(['«', '»']).nth(1).unwrap_or_default().to_owned();
        Row { name: name.to_owned(), value: value.replace(['«', '»'], ""), secret }
    };
    table.lines().map(row).collect()
}

fn filled(template: &str, random: &mut fastrand::Rng) -> String {
    let template = template.replace("{uuid}", "{hex:8}-{hex:4}-{hex:4}-{hex:4}-{hex:12}");
    let [lower, upper, digits] = ['a'..='z', 'A'..='Z', '0'..='9'].map(String::from_iter);
    let alnum = format!("{lower}{upper}{digits}");
    let mut generated = |inside: &str| {
        let (kind, length) = inside.split_once(':')?;
        let alphabet = match kind {
            "hex" => format!("{digits}abcdef"),
            "HEX" => format!("{digits}ABCDEF"),
            "alnum" => alnum.clone(),
            "lower" => format!("{lower}{digits}"),
            "upper" => format!("{upper}{digits}"),
            "letters" => format!("{lower}{upper}"),
            "digits" => digits.clone(),
            "base64" => format!("{alnum}+/"),
            "urlsafe" => format!("{alnum}-_"),
            _ => return None,
        };
        let pick = |_| char::from(random.choice(alphabet.bytes()).unwrap());
        Some((0..length.parse().ok()?).map(pick).collect::<String>())
    };
    let mut pieces = template.split('{');
    let mut value = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let made = piece.split_once('}').and_then(|(inside, rest)| match inside {
            "" => Some(rest.to_owned()),
            _ => Some(generated(inside)? + rest),
        });
        value += &made.unwrap_or_else(|| format!("{{{piece}"));
    }
    value
}

fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap()
}

fn each(rows: &[Row], write: impl Fn(String, String) -> String) -> String {
    rows.iter().map(|row| write(quoted(&row.name), quoted(&row.value))).collect()
}

/// A design that gives the rows to a workload on each platform. `key` is that of a pod's values.
fn design(rows: &[Row], key: &str) -> String {
    let escaped = |value: &str| text::escape(value).into_owned();
    let entries = each(rows, |name, value| format!("            {name}: {}\n", escaped(&value)));
    let items = each(rows, |name, value| {
        format!("{:16}- {{name: {name}, {key}: {}}}\n", "", escaped(&value))
    });
    format!(
        "name: table\nruntime: yaml\nresources:\n  api:\n    type: cpln:Workload\n    properties:\n      \
         name: api\n      gvc: shop\n      type: standard\n      containers:\n        - name: main\n          \
         image: api:1\n          env:\n{entries}  web:\n    type: kubernetes:apps/v1:Deployment\n    \
         properties:\n      spec:\n        selector: {{matchLabels: {{app: web}}}}\n        template:\n          \
         metadata: {{labels: {{app: web}}}}\n          spec:\n            containers:\n            - name: web\n              \
         image: web:1\n              env:\n{items}"
    )
}

/// Which values a route is meant to let through.
#[derive(Clone, Copy)]
enum Lets {
    Nothing,
    Harmless,
    AllButSecrets,
}

const TICKED: &str = "a share link, with the doubtful values ticked";

/// Each route's name and output.
fn routes(rows: &[Row]) -> Vec<(String, String, Lets)> {
    let sandbox = Sandbox::with(design(rows, "value"));
    let items = each(rows, |name, value| format!("{{name: {name}, value: {value}}},\n "));
    let container = format!("{{name: main, image: 'web:1', env: [{items}]}}");
    let map = each(rows, |name, value| format!("{name}: {value},\n "));
    let compose = "{services: {main: {image: 'web:1', ";
    sandbox.write(
        "compose.yaml",
        format!("{compose}environment: {{{}}}}}}}}}", map.replace('$', "$$")),
    );
    sandbox.write("reader.yaml", format!("{compose}env_file: web.env}}}}}}"));
    let line = |row: &Row| format!("{}={}\n", row.name, quoted(&row.value).replace('$', "\\$"));
    sandbox.write("web.env", rows.iter().map(line).collect::<String>());
    let head = "apiVersion: v1, metadata: {name: web}";
    sandbox
        .write("pod.yaml", format!("{{{head}, kind: Pod, spec: {{containers: [{container}]}}}}"));
    sandbox.write("map.yaml", format!("{{{head}, kind: ConfigMap, data: {{{map}}}}}"));
    sandbox.write(
        "cpln.yaml",
        format!("{{kind: workload, name: web, spec: {{containers: [{container}]}}}}"),
    );
    sandbox.write(
        "mistyped.yaml",
        design(rows, "valeu").replace("env:\n            \"", "evn:\n            \""),
    );
    sandbox.write("empty.yaml", design(&[], "value"));

    let mut routes = Vec::new();
    for (command, lets) in [
        ("import compose.yaml --to cpln", Lets::AllButSecrets),
        ("import compose.yaml --to kubernetes", Lets::AllButSecrets),
        ("import reader.yaml web.env --to kubernetes", Lets::AllButSecrets),
        ("import pod.yaml", Lets::AllButSecrets),
        ("import pod.yaml --to cpln", Lets::AllButSecrets),
        ("import map.yaml", Lets::AllButSecrets),
        ("import cpln.yaml", Lets::AllButSecrets),
        ("check Pulumi.yaml mistyped.yaml", Lets::Nothing),
        ("check Pulumi.yaml mistyped.yaml --format json", Lets::Nothing),
        ("check Pulumi.yaml mistyped.yaml --format sarif", Lets::Nothing),
        ("diff empty.yaml Pulumi.yaml", Lets::Nothing),
        ("diff empty.yaml Pulumi.yaml --format json", Lets::Harmless),
        ("diff Pulumi.yaml mistyped.yaml --format markdown", Lets::Nothing),
    ] {
        let run = sandbox.run(&command.split(' ').collect::<Vec<_>>());
        assert!(run.status < 2 && !run.out.is_empty(), "{command}: {run:?}");
        routes.push((command.to_owned(), run.out, lets));
        routes.extend(
            command
                .starts_with("import")
                .then(|| (format!("{command}: the report"), run.err, Lets::Nothing)),
        );
    }
    let mut broken = vec!["check".to_owned()];
    for (number, row) in rows.iter().enumerate() {
        broken.push(format!("broken-{number}.yaml"));
        sandbox.write(
            &broken[number + 1],
            format!("variables:\n  {}: {} x\n", row.name, quoted(&row.value)),
        );
    }
    let run = sandbox.run(&broken.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(run.out.matches("pulumi/unreadable").count(), rows.len());
    routes.push(("check, beside a syntax error".into(), run.out, Lets::Nothing));

    let design = Design::open(&sandbox.read("Pulumi.yaml"), &Catalog::bundled()).unwrap();
    let unparsed =
        secrets::for_storing_unparsed(&format!("{}: [", design.text()), Some(&design), &[]);
    routes.push(("a draft".into(), secrets::for_storing(&design, &[]).text, Lets::AllButSecrets));
    routes.push(("a draft that does not parse".into(), unparsed.text, Lets::Nothing));
    let shared = secrets::for_sharing(&design, &[]).unwrap();
    routes.push(("a share link".into(), shared.text, Lets::Harmless));
    let all: Vec<_> = shared.items.into_iter().map(|item| item.id).collect();
    routes.push((
        TICKED.into(),
        secrets::for_sharing(&design, &all).unwrap().text,
        Lets::AllButSecrets,
    ));
    routes
}

/// However a route quotes, escapes or folds a value, its letters and digits stay.
fn letters(text: &str) -> Vec<u8> {
    text.replace("\\n", "").bytes().filter(u8::is_ascii_alphanumeric).collect()
}

/// Ten characters of a secret, or all of a shorter one, are a leak.
fn leaks<'r>(secrets: &'r [Row], output: &str) -> impl Iterator<Item = &'r Row> {
    let output = letters(output);
    let pieces: HashSet<Vec<u8>> =
        (4..=10).flat_map(|length| output.windows(length).map(Vec::from)).collect();
    secrets.iter().filter(move |row| {
        // A key's header is no secret, and shares its words with many names.
        let secret = letters(row.secret.split("-----").nth(2).unwrap_or(&row.secret));
        let is_in_name =
            |piece: &[u8]| letters(&row.name).windows(piece.len()).any(|own| own == piece);
        secret
            .windows(secret.len().min(10))
            .any(|piece| pieces.contains(piece) && !is_in_name(piece))
    })
}

/// Those whose value is not in the output, which is YAML or JSON.
fn losses<'r>(look_alikes: &'r [Row], output: &str) -> impl Iterator<Item = &'r Row> {
    let mut arrived = HashSet::new();
    collect_texts(&output.parse().unwrap(), &mut arrived);
    look_alikes.iter().filter(move |row| !arrived.contains(&row.value.replace('$', "")))
}

fn collect_texts(value: &Value, texts: &mut HashSet<String>) {
    match value {
        Value::List(items) => items.iter().for_each(|item| collect_texts(item, texts)),
        Value::Map(map) => map.entries().iter().for_each(|(_, value)| collect_texts(value, texts)),
        // Each format doubles dollars in its own way, and a diff quotes text that looks like a number.
        scalar => {
            let text = scalar.as_str().unwrap_or_default().replace('$', "");
            texts.extend([text.trim_matches('"').to_owned(), text]);
        }
    }
}

/// Fails unless each route withholds 99% of the secrets, and lets 98% of the look-alikes through.
fn assert_within_bounds(table: &str) {
    let (secrets, look_alikes): (Vec<_>, Vec<_>) =
        rows(table).into_iter().partition(|row| !row.secret.is_empty());
    assert_eq!((secrets.len(), look_alikes.len()), (200, 200));
    for (route, output, _) in routes(&secrets) {
        let withheld = 200 - leaks(&secrets, &output).count();
        println!("{route}: {withheld} of 200 secrets withheld");
        assert!(withheld >= 198, "{route}");
    }
    for (route, output, lets) in routes(&look_alikes) {
        let least = match lets {
            Lets::Nothing => continue,
            Lets::AllButSecrets => 196,
            // A doubtful value is withheld on purpose, and this keeps those few.
            Lets::Harmless => 186,
        };
        let unchanged = 200 - losses(&look_alikes, &output).count();
        println!("{route}: {unchanged} of 200 look-alikes unchanged");
        assert!(unchanged >= least, "{route}");
    }
}

#[test]
fn the_half_that_the_scanner_was_tuned_on() {
    assert_within_bounds(include_str!("../fixtures/secrets/tuning.tsv"));
}

#[test]
fn the_half_that_it_was_not_tuned_on() {
    assert_within_bounds(include_str!("../fixtures/secrets/held-out.tsv"));
}
