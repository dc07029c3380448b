//! Short names for kernels, no two of which are the same.

use std::collections::{BTreeSet, HashMap};

use roctap_model::text::shorten;

use super::profile::Kernel;

const MAX_CHARACTERS: usize = 44;

/// Kernels with one truncated name each get the word of their whole name that the fewest of the
/// others have. If that does not tell them apart, they are numbered in the given order.
pub fn short_names(kernels: &[&Kernel]) -> Vec<String> {
    let mut namesakes = HashMap::<&str, (usize, HashMap<&str, usize>)>::new();
    for kernel in kernels {
        let (count, with_word) = namesakes.entry(&kernel.truncated).or_default();
        *count += 1;
        BTreeSet::from_iter(words(&kernel.name))
            .into_iter()
            .for_each(|word| *with_word.entry(word).or_default() += 1);
    }
    let short_name = |kernel: &&Kernel| {
        let (count, with_word) = &namesakes[&*kernel.truncated];
        let rarest = words(&kernel.name).min_by_key(|word| with_word[word]);
        match rarest.filter(|word| with_word[word] < *count) {
            Some(word) => {
                let word = shorten(word.to_owned(), MAX_CHARACTERS / 2);
                format!(
                    "{}<{word}>",
                    shorten(
                        kernel.truncated.clone(),
                        MAX_CHARACTERS - word.chars().count().min(MAX_CHARACTERS / 2 + 3)
                    )
                )
            }
            None => shorten(kernel.truncated.clone(), MAX_CHARACTERS),
        }
    };
    let mut names = Vec::from_iter(kernels.iter().map(short_name));
    let mut uses = HashMap::<String, usize>::new();
    for name in &mut names {
        while let count @ 2.. = *uses
            .entry(name.clone())
            .and_modify(|it| *it += 1)
            .or_insert(1)
        {
            *name = format!("{name} #{count}");
        }
    }
    names
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|it: char| !it.is_alphanumeric() && it != '_')
        .filter(|it| !it.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn namesakes_are_told_apart_by_a_word_or_else_by_a_number() {
        let long = "x".repeat(100);
        let kernels = [
            ("void at::each<4, at::Add<float> >(int)", "each"),
            ("void at::each<4, at::Mul<float> >(int)", "each"),
            ("void pair<int, float>()", "pair"),
            ("void pair<float, int>()", "pair"),
            ("plain(int)", "plain"),
            (&format!("{long}a"), &format!("{long}a")),
            (&format!("{long}b"), &format!("{long}b")),
        ]
        .map(|(name, truncated)| Kernel {
            name: name.into(),
            truncated: truncated.into(),
            times: Default::default(),
        });
        let names = short_names(&Vec::from_iter(&kernels));
        assert_eq!(
            names[..5],
            ["each<Add>", "each<Mul>", "pair", "pair #2", "plain"]
        );
        assert_eq!(format!("{} #2", names[5]), names[6]);
    }
}
