//! Works out what one of the page's views first shows, so that the benchmark can time it.
//!
//! `view capacity Pulumi.yaml` prints nothing.

use std::{env, error::Error, fs, hint::black_box};

use stackform_core::{
    Catalog, Design,
    insight::{VIEWS, addresses, capacity, overview::Overview, probes, reach::Network},
};

fn main() -> Result<(), Box<dyn Error>> {
    let (view, file) =
        env::args().nth(1).zip(env::args().nth(2)).ok_or("name a view and a file")?;
    let design = Design::open(&fs::read_to_string(file)?, &Catalog::bundled())?;
    match view.as_str() {
        "overview" => drop(black_box(Overview::of(&design, VIEWS))),
        "probes" => drop(black_box(probes::containers(&design, VIEWS))),
        "capacity" => drop(black_box(capacity::of(&design, VIEWS))),
        "addresses" => drop(black_box(addresses::plans(&design, VIEWS))),
        "reach" => {
            let network = Network::of(&design, VIEWS);
            let first = network.nodes().iter().find(|node| node.is_subject);
            black_box((network.public(), first.map(|node| network.picture(node))));
        }
        _ => return Err("there is no such view".into()),
    }
    Ok(())
}
