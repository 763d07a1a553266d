//! Config that is a secret by its name or its use, though the design does not declare it so.

use stackform_core::export::{self, Target};

use crate::harness::open;

const DESIGN: &str = "\
name: mill
runtime: yaml
config:
  adminPassword: {type: string}
  licence: {type: string}
  MAIL_PASSWORD: {type: string, default: ''}
  region: {type: string}
variables:
  wrapped: key-${licence}
resources:
  keys:
    type: kubernetes:core/v1:Secret
    properties:
      stringData:
        first: ${wrapped}
        second: ${undeclared}
  settings:
    type: kubernetes:core/v1:ConfigMap
    properties:
      data:
        where: ${region}
        mail: ${MAIL_PASSWORD}
outputs:
  admin: ${adminPassword}
  other: ${apiToken}
";

#[test]
fn every_project_sets_it_as_a_secret() {
    let expected = [
        "pulumi config set --secret adminPassword",
        "pulumi config set --secret licence",
        "pulumi config set --secret MAIL_PASSWORD",
        "pulumi config set region",
        "pulumi config set --secret apiToken",
        "pulumi config set --secret undeclared",
    ];
    for target in Target::ALL.into_iter().filter(|target| !target.is_manifest()) {
        let project = export::project(&open(DESIGN), target).unwrap();
        let settings = project.commands.iter().filter(|one| one.starts_with("pulumi config set"));
        assert_eq!(settings.collect::<Vec<_>>(), expected, "{target:?}");
    }
}

#[test]
fn every_language_reads_it_as_it_reads_a_declared_secret() {
    let mut declared = DESIGN.replace(
        "variables:",
        "  undeclared: {type: string, secret: true}\n  apiToken: {type: string, secret: true}\nvariables:",
    );
    for key in ["adminPassword", "licence", "MAIL_PASSWORD"] {
        declared = declared.replace(&format!("{key}: {{"), &format!("{key}: {{secret: true, "));
    }
    let is_language = |target: &Target| !target.is_manifest() && *target != Target::Yaml;
    for target in Target::ALL.into_iter().filter(is_language) {
        let code = |text: &str| export::project(&open(text), target).unwrap().main().to_owned();
        assert_eq!(code(DESIGN), code(&declared), "{target:?}");
        let region =
            code(DESIGN).lines().find(|line| line.contains("\"region\"")).unwrap().to_lowercase();
        assert!(!region.contains("secret"), "{region}");
    }
}

#[test]
fn a_literal_is_exported_as_it_is_written() {
    let design = open(&DESIGN.replace("default: ''", "default: plum-kettle-71"));
    for target in Target::ALL.into_iter().filter(|target| !target.is_manifest()) {
        assert!(export::project(&design, target).unwrap().main().contains("plum-kettle-71"));
    }
}

#[test]
fn yaml_warns_of_a_key_that_setting_as_a_secret_would_not_protect() {
    let warnings = |text: &str| export::project(&open(text), Target::Yaml).unwrap().warnings;
    assert_eq!(warnings(DESIGN), [""; 0]);
    let warnings = warnings(&DESIGN.replace("licence", "mill:licence"));
    assert!(matches!(&warnings[..], [one] if one.contains("mill:licence with secret: true")));
}
