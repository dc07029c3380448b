//! `ids.lock`: one line for each number that released programs rely on. Definitions may add to
//! them, and nothing else.

mod facts;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::diagnostic::{Errors, Place, Result, quoted};
use crate::model::Model;
use crate::sources::Sources;
use facts::{Fact, Standing, facts};

const INTRODUCTION: &str = "\
# The IDs, slots, sizes, values and offsets that programs rely on. The build fails if a definition departs from a line.
# `roctap-gen import` and `roctap-gen lock` add lines. Changing or removing one breaks the ABI.
";

/// The number, subject and value of each line that is no comment.
fn lines(text: &str) -> impl Iterator<Item = (usize, String, &str)> {
    (1..).zip(text.lines()).filter_map(|(number, line)| {
        let words: Vec<_> = line.split('#').next()?.split_whitespace().collect();
        let (value, subject) = words.split_last()?;
        Some((number, subject.join(" "), *value))
    })
}

pub fn check(model: &Model, path: &Path, text: &str) -> Result<()> {
    const REMEDY: &str = "undo the change: released IDs, slots, values and fields never move, and new ones go at the end";
    let facts = facts(model);
    let facts: HashMap<_, _> = facts.iter().map(|fact| (&fact.subject, fact)).collect();
    let (file, mut errors) = (Place::file(path), Errors::default());
    for (number, subject, value) in lines(text) {
        let line = file.at(number, 1);
        match (facts.get(&subject), value.parse::<i128>()) {
            (_, Err(_)) => errors.add(
                &line,
                "this line does not end in a number",
                "restore it from version control",
            ),
            (None, _) => errors.add(
                &line,
                format!("{} is released, but no longer defined", quoted(&subject)),
                REMEDY,
            ),
            (Some(fact), Ok(locked)) if fact.value != locked => {
                errors.add(
                    fact.place,
                    format!(
                        "`{subject}` is {}, but {line} locks it at {locked}",
                        fact.value
                    ),
                    REMEDY,
                );
            }
            (Some(fact), _) if fact.standing == Standing::Provisional => {
                errors.add(
                    fact.place,
                    format!("`{subject}` is provisional, but {line} has released it"),
                    "remove that line if it was never committed, and else take it out of `provisional`",
                );
            }
            _ => {}
        }
    }
    errors.or(())
}

/// Refuses a lock that was deleted or emptied. Filling it again would accept whatever has moved since.
pub fn require(model: &Model, sources: &Sources) -> Result<()> {
    if lines(&sources.lock).next().is_some() || model.operations().next().is_none() {
        return Ok(());
    }
    Err(Errors::one(
        &Place::file(&sources.lock_path()),
        "the lock is missing or empty, so nothing holds released IDs in place",
        "restore it from version control; if nothing was ever released, run `roctap-gen lock --create`",
    ))
}

/// For a build, which must not hand out an ID or a slot that is not locked.
pub fn require_complete(model: &Model, sources: &Sources) -> Result<()> {
    require(model, sources)?;
    let mut errors = Errors::default();
    for Fact { subject, place, .. } in unlocked(model, &sources.lock) {
        errors.add(
            place,
            format!("`{subject}` is not in {}", sources.lock_path().display()),
            "run `roctap-gen lock` if it is new, and else restore its line from version control",
        );
    }
    errors.or(())
}

fn unlocked<'a>(model: &'a Model, text: &str) -> Vec<Fact<'a>> {
    let locked: HashSet<_> = lines(text).map(|(_, subject, _)| subject).collect();
    let mut facts = facts(model);
    facts.retain(|fact| fact.standing == Standing::Released && !locked.contains(&fact.subject));
    facts
}

/// `text` with a line added for each fact that it lacks, or nothing if it lacks none.
pub fn extended(model: &Model, text: &str) -> Option<String> {
    let new: Vec<_> = unlocked(model, text)
        .iter()
        .map(|fact| format!("{} {}\n", fact.subject, fact.value))
        .collect();
    let kept = if text.trim().is_empty() {
        INTRODUCTION
    } else {
        text
    };
    (!new.is_empty()).then(|| format!("{}\n{}", kept.trim_end(), new.concat()))
}
