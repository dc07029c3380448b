//! What `rocpd_event.call_stack` holds.

use std::sync::Arc;

use roctap_model::{Frame, Stack};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

#[derive(Default)]
pub struct CallStacks(FxHashMap<usize, String>);

impl CallStacks {
    /// The frame of the stack's line, where AMD's viewer looks for one, with all of them as `frames`.
    #[inline]
    pub fn json(&mut self, stack: Option<Arc<Stack>>) -> &str {
        let Some(stack) = stack else { return "{}" };
        self.0.entry(stack.index).or_insert_with(|| {
            let mut whole = describe(&stack.line.frame);
            whole["frames"] = stack.frames.iter().map(|it| describe(it)).collect();
            whole.to_string()
        })
    }
}

fn describe(frame: &Frame) -> Value {
    let mut described = json!({"name": frame.function});
    if let Some((file, line)) = &frame.source {
        (described["file"], described["line"]) = (json!(file), json!(line));
    }
    if let Some((module, address)) = &frame.module {
        (described["module"], described["pc"]) = (json!(&**module), json!(format!("{address:#x}")));
    }
    described
}
