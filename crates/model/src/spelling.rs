//! What a mistyped name was meant to be.

/// The candidate that a mistyped name most likely meant.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    closest_of(typed, &mut candidates.into_iter())
}

fn closest_of<'a>(typed: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_ascii_lowercase();
    let tolerance = (typed.len() / 3).clamp(1, 4);
    let letters = letter_counts(&typed);
    // A bound on the distance, which spares working that out for nearly every candidate.
    let may_be_near = |candidate: &str| {
        let pairs = letters.into_iter().zip(letter_counts(candidate));
        pairs.map(|(own, theirs)| own.abs_diff(theirs)).sum::<usize>() <= 2 * tolerance
    };
    candidates
        .filter(|candidate| candidate.len().abs_diff(typed.len()) <= tolerance)
        .filter(|candidate| candidate.len() <= 200)
        .map(|candidate| (candidate.to_ascii_lowercase(), candidate))
        .filter(|(lowered, _)| may_be_near(lowered))
        .map(|(lowered, candidate)| (strsim::osa_distance(&typed, &lowered), candidate))
        .filter(|(distance, _)| *distance <= tolerance)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// One edit changes these by two at most.
fn letter_counts(text: &str) -> [usize; 32] {
    let mut counts = [0; 32];
    for letter in text.chars() {
        counts.get_mut(letter as usize % 32).into_iter().for_each(|count| *count += 1);
    }
    counts
}

/// ` Did you mean "x"?`, ready to end a message, or nothing.
pub fn suggestion(closest: Option<&str>) -> String {
    closest.map(|name| format!(" Did you mean \"{name}\"?")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_name_is_suggested() {
        assert_eq!(closest("shpo", ["api", "shop"]), Some("shop"));
        assert_eq!(closest("capacityAI", ["capacityAi"]), Some("capacityAi"));
        assert_eq!(closest("region", ["api", "shop"]), None);
    }

    #[test]
    fn a_word_is_suggested_exactly_when_it_is_within_the_distance() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut word =
            || -> String { (0..9).filter_map(|_| random.choice(['a', 'b', 'é'])).collect() };
        for _ in 0..2000 {
            let (typed, known) = (word(), word());
            let tolerance = (typed.len() / 3).min(4);
            let is_near = strsim::osa_distance(&typed, &known) <= tolerance
                && typed.len().abs_diff(known.len()) <= tolerance;
            assert_eq!(closest(&typed, [&*known]).is_some(), is_near, "{typed} {known}");
        }
    }
}
