//! A design, then a policy to judge it by.
#![no_main]

use stackform_core::{Catalog, Design, Policy, rules};
use stackform_fuzz::{dice, errors, exercise, files, mutate};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (text, others) = files(input);
    let (catalog, rng) = (Catalog::bundled(), &mut dice(input));
    let Ok(free) = Design::open(text, &catalog) else { return };
    let Some(&(_, policy)) = others.first() else { return exercise(&free, rng) };
    let judged = free.with_policy(Some(policy));
    for error in errors(&free) {
        let is_kept = errors(&judged).any(|one| (one.code, &one.path) == (error.code, &error.path));
        assert!(is_kept, "the policy lifted {error:?}");
    }
    if Policy::read(policy, &catalog).is_err() {
        assert!(judged.breaches().next().is_some(), "an unusable policy let a design pass");
    }
    exercise(&if rng.bool() { judged.with_presets() } else { judged }, rng);
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match example(seed as usize).filter(|example| example.len() <= max_size) {
        Some(example) => {
            data[..example.len()].copy_from_slice(example.as_bytes());
            example.len()
        }
        None => mutate(data, size, max_size, seed),
    }
});

/// Now and then a rule's own example, so that every rule is reached.
fn example(seed: usize) -> Option<String> {
    let rule = rules::all().nth(seed % (rules::all().count() * 30))?;
    let program = rule.failing_program(&Catalog::bundled()).ok()?;
    let policy =
        rules::example_policy(rule.code, true).map(|policy| format!("\n=== policy\n{policy}"));
    Some(program + &policy.unwrap_or_default())
}
