use stackform_core::{Catalog, Design, secrets};

use crate::harness::{corpus, findings, open, starters};

const WORKLOAD: &str = "resources:\n  api:\n    type: cpln:Workload\n    properties:\n      name: api\n      gvc: shop\n      type: standard\n      containers:\n        - name: main\n          image: api:1\n          ";
const SECRET: &str =
    "resources:\n  db:\n    type: cpln:Secret\n    properties:\n      name: login\n      ";

fn found(design: &Design) -> Vec<secrets::Item> {
    secrets::for_storing(design, &[]).items
}

fn stored(design: &Design) -> String {
    secrets::for_storing(design, &[]).text
}

fn shared(design: &Design) -> String {
    secrets::for_sharing(design, &[]).unwrap_or_else(|why| panic!("{why}\n{}", design.text())).text
}

#[test]
fn a_secret_is_found_and_removed_wherever_it_is() {
    let cases = [
        format!("{SECRET}opaque: {{payload: hunter}}"),
        format!("{SECRET}dictionary: {{a: hunter}}"),
        format!("{SECRET}opaque: {{payload: {{fn::toBase64: hunter}}}}"),
        format!("{SECRET}opaque: {{payload: '${{a}}'}}\nvariables: {{a: '${{b.c}}', b: {{c: hunter}}}}"),
        format!("{SECRET}opaque: ${{a}}\nvariables: {{a: {{payload: hunter}}}}"),
        format!("{SECRET}opaque: {{payload: '${{a}}'}}\nconfig: {{a: hunter}}"),
        format!("{WORKLOAD}env: {{DB_PASSWORD: hunter}}"),
        format!("{WORKLOAD}env: {{DB: 'postgres://app:hunter@db:5432/shop'}}"),
        format!("{WORKLOAD}env: {{ERRORS: 'https://hunter0123456789ab@errors.test/42'}}"),
        format!("{WORKLOAD}env: {{DB: 'redis://:hun@ter@${{host}}'}}"),
        format!("{WORKLOAD}env: {{DB: 'pg://app:${{a}}@db'}}\nvariables: {{a: hunter}}"),
        format!("{WORKLOAD}env: {{DB: 'Host=db;Password=hunter;Port=1'}}"),
        format!("{WORKLOAD}env: {{API_TOKEN: hunter2, COPY: x-hunter2}} # was hunter2"),
        format!("{WORKLOAD}env: {{A: '{{\"client_secret\": \"hunter\"}}'}}"),
        format!("{WORKLOAD}env: {{A: \"-----BEGIN PRIVATE KEY-----\\nhunter\\n-----END PRIVATE KEY-----\"}}"),
        format!("{WORKLOAD}env: {{A: 'AccountName=a;AccountKey=hunter==;Suffix=b', NEO4J_AUTH: neo4j/hunter}}"),
        format!("{WORKLOAD}env: {{A: 'https://hooks.slack.com/services/T1/B1/hunter'}}"),
        format!("{WORKLOAD}env: {{A: \"port 6379\\nrequirepass hunter\\n\"}}"),
        format!("{WORKLOAD}env: {{A: ghp_hunter0123456789abcdefgh}}"),
        format!("{WORKLOAD}args: [--db-password, hunter, --token=hunter]"),
        format!("{WORKLOAD}args: [redis-cli, -p, '6379', -a, hunter]"),
        format!("{WORKLOAD}args: [-c, \"set -e\\nmysql -uroot -phunter shop\\n\"]"),
        format!("{WORKLOAD}args: [mysql, '-p${{a}}']\nvariables: {{a: hunter}}"),
        format!("{WORKLOAD}command: mysql\n          args: [-phunter]"),
        format!("{WORKLOAD}env: {{DB: 'Server=db;Pwd=hunter;'}}"),
        format!("{WORKLOAD}args: [curl, -H, 'Authorization: Basic hunter']"),
        format!("{WORKLOAD}# DB_PASSWORD: hunter\n"),
        "config:\n  a: {type: string, secret: true, default: hunter}".into(),
        "config:\n  dbPassword: hunter\n  cpln:token: {value: hunter}".into(),
        "variables:\n  a: {fn::secret: hunter}\noutputs:\n  token: hunter".into(),
        "runtime: yaml\nbackend: {url: 'postgres://a:hunter@db'}".into(),
        "resources:\n  a: {type: x:Y, properties: {env: [{name: API_KEY, value: hunter}]}}".into(),
        "resources:\n  a: {type: kubernetes:core/v1:Secret, properties: {stringData: {a: hunter}}}".into(),
        "resources:\n  a:\n    type: x:Y\n    properties:\n      file: |\n        # settings\n        password: hunter\n".into(),
    ];
    for text in cases {
        let design = open(&text);
        assert!(!found(&design).is_empty(), "{text}");
        let cleaned = stored(&design);
        assert!(!cleaned.contains("hun"), "{cleaned}");
        assert!(design.has_errors() || !open(&cleaned).has_errors(), "{cleaned}");
    }
}

#[test]
fn only_the_secret_gives_way_to_config() {
    let design = open(&format!("{WORKLOAD}env: {{DB: 'pg://app:hunter@db/shop'}} # main store\n"));
    assert_eq!(found(&design)[0].line, 11);
    let cleaned = stored(&design);
    assert!(
        cleaned.starts_with("config:\n  apiDb:\n    type: string\n    secret: true\n"),
        "{cleaned}"
    );
    assert!(cleaned.ends_with("{DB: 'pg://app:${apiDb}@db/shop'} # main store\n"), "{cleaned}");
}

#[test]
fn links_paths_and_references_are_no_secrets() {
    let env = "env: {A_TOKEN: 'cpln://secret/a', B_TOKEN: '${b}', KEY_PASS: /run/a, USE_TOKEN: 'true', NEO4J_AUTH: none, \
        URL: 'https://host:8443/a@b', DB: 'pg://app:${b}@db'}\nconfig: {b: {type: string, secret: true}}";
    for (name, text) in starters().into_iter().chain([(String::new(), format!("{WORKLOAD}{env}"))])
    {
        assert_eq!(found(&open(&text)), [], "{name}");
        assert_eq!(shared(&open(&text)), text);
    }
}

#[test]
fn real_programs_lose_their_secrets_and_gain_no_error() {
    for (name, text) in corpus("pulumi-yaml") {
        let Ok(design) = Design::open(&text, &Catalog::bundled()) else { continue };
        if design.document().next_document().is_some() {
            continue;
        }
        let cleaned = shared(&design);
        assert!(design.has_errors() || !open(&cleaned).has_errors(), "{name}:\n{cleaned}");
    }
}

#[test]
fn text_that_does_not_parse_is_judged_by_its_lines() {
    let found =
        secrets::for_storing_unparsed("a: [\n  API_TOKEN: hunter\n  b: c\n", None, &[]).items;
    assert_eq!(found.iter().map(|secret| secret.line).collect::<Vec<_>>(), [2]);
}

#[test]
fn a_second_document_is_judged_by_its_lines_and_never_called_clean() {
    let design = open("name: a\nruntime: yaml\n---\nAPI_TOKEN: hunter\n");
    assert_eq!(found(&design)[0].line, 4);
    assert!(secrets::for_sharing(&design, &[]).unwrap_err().contains("second document"));
}

const POD: &str =
    "resources:\n  web:\n    type: kubernetes:apps/v1:Deployment\n    properties:\n      ";

#[test]
fn a_secret_is_a_warning_on_every_platform_and_its_fix_takes_only_the_secret() {
    let in_pod = |container: &str| {
        format!("{POD}spec: {{template: {{spec: {{containers: [{container}]}}}}}}")
    };
    let cases = [
        (in_pod("{name: a, env: [{name: REDIS_PW, value: hunter2}]}"), "{name: REDIS_PW, value: \"${"),
        (in_pod("{name: a, args: ['--db=pg://app:hunter2@db']}"), "--db=pg://app:${"),
        (format!("{POD}metadata: {{annotations: {{example.com/api-key: hunter2}}}}"), "api-key: \"${"),
        ("resources: {a: {type: 'kubernetes:core/v1:ConfigMap', properties: {data: {f: \"a=1\\ndb.password=hunter2\\n\"}}}}".into(), "db.password=${"),
        ("resources: {a: {type: 'kubernetes:x.io/v1:Db', properties: {spec: {auth: {password: hunter2}}}}}".into(), "password: \"${"),
        (format!("{WORKLOAD}env: {{DBPASS: '${{a}}'}}\nvariables: {{a: hunter2}}"), "a: \"${"),
        ("config: {dbPassword: hunter2}".into(), "secret: true"),
    ];
    for (text, kept) in cases {
        let design = open(&text);
        let warnings: Vec<_> = design
            .diagnostics()
            .iter()
            .filter(|one| one.code.ends_with("secret-literal"))
            .collect();
        assert_eq!(warnings.len(), 1, "{text}\n{:?}", findings(&design));
        let fixed = design.apply(&warnings[0].fixes[0].edits).unwrap();
        assert!(
            fixed.text().contains(kept) && !fixed.text().contains("hunter2"),
            "{}",
            fixed.text()
        );
        assert_eq!(found(&fixed), [], "{}", fixed.text());
    }
}

#[test]
fn a_link_holds_a_doubtful_value_only_once_it_is_ticked_and_never_a_secret() {
    let design =
        open(&format!("{WORKLOAD}env: {{LOG_LEVEL: debug, MOTTO: swordfish, SALT: hunter2}}"));
    let first = secrets::for_sharing(&design, &[]).unwrap();
    let listed: Vec<_> =
        first.items.iter().map(|item| (item.level, &*item.place, &*item.text)).collect();
    let expected = [
        (secrets::Level::Harmless, "api › LOG_LEVEL", "debug"),
        (secrets::Level::Doubtful, "api › MOTTO", "swordfish"),
        (secrets::Level::Secret, "api › SALT", ""),
    ];
    assert_eq!(listed, expected);
    assert_eq!(secrets::left_out(&first.text), ["api › MOTTO", "api › SALT"]);
    assert!(!first.text.contains("swordfish") && !open(&first.text).has_errors(), "{}", first.text);

    let all: Vec<_> = first.items.iter().map(|item| item.id.clone()).collect();
    let ticked = secrets::for_sharing(&design, &all).unwrap().text;
    assert!(ticked.contains("MOTTO: swordfish") && !ticked.contains("hunter2"), "{ticked}");
}

#[test]
fn nothing_of_a_type_with_no_schema_is_shared_unless_it_is_plainly_harmless() {
    let text = "resources:\n  a: {type: vault:Thing, properties: {region: eu-west-1, material: swordfish, in: ['${v}']}}\n\
        variables: {v: tangerine}";
    let copy = shared(&open(text));
    assert!(
        copy.contains("eu-west-1") && !copy.contains("swordfish") && !copy.contains("tangerine"),
        "{copy}"
    );
}

#[test]
fn equal_values_are_left_out_as_two_secrets() {
    let copy = stored(&open(&format!("{WORKLOAD}env: {{DB_PASSWORD: shop, MQ_PASSWORD: shop}}")));
    assert!(copy.contains("${apiDbPassword}") && copy.contains("${apiMqPassword}"), "{copy}");
    assert!(copy.contains("gvc: shop"), "{copy}");
}

#[test]
fn a_draft_is_stored_without_its_secrets_whatever_state_its_text_is_in() {
    let good = format!("{SECRET}opaque: {{payload: hunter}}\n      description: kept\n");
    let aliased = "variables:\n  a: &a {x: hunter}\n  kept: {fn::secret: *a}\n";
    let design = open(&good);
    let unparsed = |text: &str| secrets::for_storing_unparsed(text, Some(&design), &[]).text;
    for copy in [
        unparsed(&format!("{good}  oops: [")),
        unparsed(&good.replace("hunter}", "\"hunter and more")),
        unparsed(&format!("{good}  b:\n    stringData:\n      x: hunted\n  oops: [")),
        unparsed(&format!("{good}   - name: DB_PASSWORD\n     value: hunted\n")),
        stored(&open(&format!("{good}---\nAPI_TOKEN: hunted\n"))),
        stored(&open(aliased)),
    ] {
        assert!(!copy.contains("hunt") && copy.contains("kept"), "{copy}");
        assert!(!secrets::left_out(&copy).is_empty(), "{copy}");
    }
}

#[test]
fn config_is_secret_by_its_declaration_its_name_or_its_use() {
    let config = "config: {a: {type: string, secret: true}, dbPassword: {type: string}, b: {type: string}, \
        c: {type: string, default: ''}, d: {type: string}, user: {type: string}, maxTokens: {type: integer}, \
        tokenFile: /run/token, tag: '1'}\nvariables: {v: '${d}'}";
    let env =
        "env: {URL: 'pg://${user}:${b}@db', SMTP_PASSWORD: '${c}', API_KEY: '${v}', TAG: '${tag}'}";
    let design = open(&format!("{WORKLOAD}{env}\n{config}"));
    assert_eq!(
        Vec::from_iter(secrets::secret_config(design.program())),
        ["a", "b", "c", "d", "dbPassword"]
    );
}

#[test]
fn a_password_of_digits_moves_to_config_that_stays_text() {
    let design =
        open(&format!("name: auth\nruntime: yaml\n{WORKLOAD}env: {{DB_PASSWORD: '12345678'}}"));
    let warning =
        design.diagnostics().iter().find(|one| one.code == "cpln/env-plain-secret").unwrap();
    let fixed = warning.fixes.iter().map(|fix| design.apply(&fix.edits).unwrap().text().to_owned());
    for text in fixed.chain([stored(&design)]) {
        assert!(text.contains("${auth:api") && !open(&text).has_errors(), "{text}");
    }
}
