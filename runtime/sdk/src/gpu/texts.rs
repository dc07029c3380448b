//! Names that are never freed, because tools keep pointers to them after an unload.

use core::ffi::CStr;
use std::collections::BTreeSet;

use crate::sync::PerProcess;

static TEXTS: PerProcess<BTreeSet<&'static CStr>> = PerProcess::new();

pub fn keep(text: &CStr) -> &'static CStr {
    let mut texts = TEXTS.lock();
    let kept = texts
        .get(text)
        .copied()
        .unwrap_or_else(|| Box::leak(text.into()));
    texts.insert(kept);
    kept
}
