use super::{changed, fixed, gke};
use crate::harness::open;

#[test]
fn an_import_id_has_one_of_three_forms() {
    let types = [
        ("gcp:container:Cluster", ["projects/p/locations/l/clusters/n", "p/l/n", "l/n"]),
        (
            "gcp:container:NodePool",
            ["projects/p/locations/l/clusters/c/nodePools/n", "p/l/c/n", "l/c/n"],
        ),
        ("gcp:compute:Firewall", ["projects/p/global/firewalls/n", "p/n", "n"]),
        (
            "gcp:gkeonprem:VMwareCluster",
            ["projects/p/locations/l/vmwareClusters/n", "p/l/n", "l/n"],
        ),
        (
            "gcp:gkeonprem:VMwareNodePool",
            ["projects/p/locations/l/vmwareClusters/c/vmwareNodePools/n", "p/l/c/n", "l/c/n"],
        ),
    ];
    for (token, forms) in types {
        let is_refused = |key: &str, id: &str| {
            let design =
                open(&format!("resources:\n  it:\n    type: {token}\n    {key} '{id}'}}\n"));
            design.diagnostics().iter().any(|one| one.code == "pulumi/import-id")
        };
        for key in ["options: {import:", "get: {id:"] {
            assert!(forms.iter().all(|id| !is_refused(key, id)), "{token}");
            assert!(is_refused(key, &format!("{}/x", forms[1])), "{token}");
            assert!(is_refused(key, &forms[2].replace('n', "")), "{token}");
        }
    }
}

#[test]
fn the_id_of_a_pool_is_built_through_the_cluster_that_it_refers_to() {
    let design = open(&format!("{}    options: {{import: pool}}\n", gke::DESIGN));
    let mended = |changes| fixed(&changed(&design, changes), "pulumi/import-id").text().to_owned();
    assert!(mended("{}").contains("import: us-central1/main/pool"));
    assert!(
        mended("main.project: acme")
            .contains("projects/acme/locations/us-central1/clusters/main/nodePools/pool")
    );
    let unnamed = changed(&design, "pool.name: null");
    let finding = unnamed.diagnostics().iter().find(|one| one.code == "pulumi/import-id");
    assert_eq!(finding.unwrap().fixes, []);
}
