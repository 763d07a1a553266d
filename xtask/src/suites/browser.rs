use super::{Depth, Suite};
use crate::process::Run;
use crate::site::{self, Profile};

pub(super) const JOURNEYS: Suite = Suite {
    name: "browser",
    summary: "The built site in Chromium; the release build under --full",
    depth: Depth::Quick,
    run: |tools, depth| {
        let profile = if depth == Depth::Full { Profile::Release } else { Profile::Dev };
        // Not dist/, where an unoptimised site could be mistaken for one to publish.
        let site = site::build(tools, profile, "build/site")?;
        tools.chromium()?;
        let tests = tools.npm("tests")?;
        let mut npm = tools.command("npm");
        npm.current_dir(tests).args(["run", "browser"]).env("STACKFORM_DIST", site).run()
    },
};
