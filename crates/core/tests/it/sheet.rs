//! Pasted sheets, read with the columns that the overlay gives an IP block.

use stackform_core::{
    Catalog,
    sheet::{self, Column, Reading},
};

fn read(text: &str) -> Reading {
    let catalog = Catalog::bundled();
    let cluster = catalog.resource("gcp:gkeonprem:VMwareCluster").unwrap();
    let path = ["networkConfig", "controlPlaneV2Config", "controlPlaneIpBlock", "ips"];
    let rows = path.iter().fold(cluster.input_shape(), |shape, key| shape.property(key).unwrap().1);
    let columns = ["ip", "hostname"].map(|name| {
        let hint = &rows.element().property(name).unwrap().0.hint;
        let label = hint.label.as_deref().unwrap();
        Column { name, label, headers: &hint.headers, looks_like: hint.looks_like.as_ref() }
    });
    sheet::read(text, &columns)
}

/// Each row as `address host`, by the guessed mapping.
fn hosts(text: &str) -> Vec<String> {
    let reading = read(text);
    assert_eq!(reading.problem, None, "{text}");
    let cell = |row: &[String], target| {
        let source = reading.mapping.iter().position(|own| *own == Some(target));
        source.map_or(String::new(), |source| row[source].clone())
    };
    let rows = reading.rows.iter().skip(reading.has_header.into());
    rows.map(|row| format!("{} {}", cell(row, 0), cell(row, 1)).trim().to_owned()).collect()
}

#[test]
fn one_sheet_reads_alike_however_it_was_saved() {
    for text in [
        "node-1\t10.0.0.11\nnode-2\t10.0.0.12",
        "10.0.0.11,node-1\n10.0.0.12,node-2\n",
        "\u{feff}Host name;IP address\r\nnode-1;10.0.0.11\r\nnode-2;10.0.0.12\r\n",
        "ip,hostname\r10.0.0.11,node-1\r10.0.0.12,node-2\r",
        " node-1 ,\u{a0}10.0.0.11\u{a0}\n\n,\n\u{200b}node-2, \"10.0.0.12\" \n",
        "\"Host\",\"IP\"\n\"node-1\",\"10.0.0.11\"\n\"node-2\",\"10.0.0.12\"",
        "Plant 4 nodes\n\nHost,IP\nnode-1,10.0.0.11\nnode-2,10.0.0.12",
        "Plant 4 nodes,\nnode-1,10.0.0.11\nnode-2,10.0.0.12",
        "Nodes, by rack\t\nGateway\t10.0.0.1\nHost\tIP\nnode-1\t10.0.0.11\nnode-2\t10.0.0.12",
        "sep=;\nRechner;Adresse\nnode-1;10.0.0.11\nnode-2;10.0.0.12",
        "Host,IP\nnode-1,10.0.0.11\nHost,IP\nnode-2,10.0.0.12",
        "# The nodes\n10.0.0.11   node-1\n10.0.0.12   node-2 # new",
        "Host name  IP address\nnode-1     10.0.0.11\nnode-2     10.0.0.12",
        "hostname ip\nnode-1 10.0.0.11\nnode-2 10.0.0.12",
        "```csv\nnode-1,10.0.0.11\nnode-2,10.0.0.12\n```",
        "| Host | IP |\n| --- | :-- |\n| node-1 | 10.0.0.11 |\n| node-2 | 10.0.0.12 |",
        "#hostname,ip\nnode-1,10.0.0.11\nnode-2,10.0.0.12",
        "\tnode-1\t10.0.0.11\t\n\tnode-2\t10.0.0.12\t",
    ] {
        assert_eq!(hosts(text), ["10.0.0.11 node-1", "10.0.0.12 node-2"], "{text:?}");
    }
}

#[test]
fn other_columns_are_left_out() {
    for text in [
        "#,Rack,Gateway IP,MAC address,Node IP,FQDN\n1,a,10.0.0.1,aa:01,10.0.0.11,node-1\n2,b,10.0.0.1,aa:02,10.0.0.12,node-2",
        "10.0.0.1\t255.255.255.0\t10.0.0.11\tworker\tnode-1\n10.0.0.1\t255.255.255.0\t10.0.0.12\tworker\tnode-2",
        "Notes;Host;IP\n\"old; slow,\nloud\";node-1;10.0.0.11\na, b, c;node-2;10.0.0.12",
        "Host,Name\n10.0.0.11,node-1\n10.0.0.12,node-2",
    ] {
        assert_eq!(hosts(text), ["10.0.0.11 node-1", "10.0.0.12 node-2"], "{text:?}");
    }
    assert_eq!(hosts("IP,Rack\n10.0.0.11,a1\n10.0.0.12,a2"), ["10.0.0.11", "10.0.0.12"]);
}

#[test]
fn a_faulty_row_is_kept_even_when_it_comes_first() {
    assert_eq!(hosts("node-1,10.0.0\nnode-2,10.0.0.12"), ["10.0.0 node-1", "10.0.0.12 node-2"]);
    assert_eq!(hosts("node-1,\nnode-2,10.0.0.12"), ["node-1", "10.0.0.12 node-2"]);
    assert_eq!(hosts("10.0.0.x\n10.0.0.12"), ["10.0.0.x", "10.0.0.12"]);
    assert_eq!(hosts("Host,IP\nnode-1,tbd"), ["tbd node-1"]);
}

#[test]
fn a_typed_range_gives_a_row_to_each_address() {
    for text in [
        "10.0.0.10-10.0.0.12",
        "10.0.0.10-12",
        " 10.0.0.10 – 10.0.0.12\n",
        "10.0.0.10-11, 10.0.0.12",
        "10.0.0.10, 10.0.0.11, 10.0.0.12",
        "10.0.0.10 10.0.0.11 10.0.0.12",
        "IP address\n10.0.0.10\n10.0.0.11-12",
    ] {
        assert_eq!(hosts(text), ["10.0.0.10", "10.0.0.11", "10.0.0.12"], "{text:?}");
    }
    assert_eq!(hosts("10.0.0.0-10.0.3.255").len(), 1024);
}

#[test]
fn text_that_cannot_be_read_says_why() {
    let problem = |text: &str| read(text).problem.unwrap_or_default();
    assert!(problem("10.0.0.0-10.0.4.0").contains("makes 1025 addresses"));
    assert!(problem("0.0.0.0-255.255.255.255").contains("at most 1024"));
    assert!(problem("10.0.0.49-10").contains("\"10.0.0.49-10\" must rise"));
    assert!(problem("a,10.0.0.1\r\n\"b,10.0.0.2\r\nc,10.0.0.3").contains("on line 2"));
    assert!(problem(&"a,10.0.0.1\n".repeat(10_001)).contains("at most 10000 rows"));
    assert_eq!(read(" \n\t\n"), Reading::default());
}
