//! What a maintainer should look at after an import, which no header can settle.

use crate::model::words;

/// For a new function whose name suggests that roctap's GPU layer has to know of it.
pub fn about_function(name: &str) -> Option<String> {
    let words = words(name);
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    let starts = |stem: &str| words.iter().any(|word| word.starts_with(stem));
    if has(&["get", "info", "status", "params", "attributes"]) {
        return None;
    }
    if has(&["stream"]) && has(&["create", "destroy"]) {
        return Some(format!(
            "{name} seems to create or destroy a stream; if so, give it a `stream_use`"
        ));
    }
    let action = if has(&["queue"]) && has(&["create", "acquire"]) {
        "create a queue"
    } else if has(&["copy"]) || starts("memcpy") {
        "copy memory"
    } else if has(&["alloc", "allocate"])
        || starts("malloc")
        || (has(&["mem", "vmem", "memory"]) && has(&["create"]))
    {
        "allocate memory"
    } else {
        return None;
    };
    Some(format!(
        "{name} seems to {action}, so it may need a hook in runtime/gpu"
    ))
}
