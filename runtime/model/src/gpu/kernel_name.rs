//! Kernels' names as people wrote them.

use cpp_demangle::{DemangleOptions, Symbol};

pub struct KernelName {
    /// Such as `void scale<float>(float*)`.
    pub demangled: String,
    /// Such as `scale`.
    pub truncated: String,
}

impl KernelName {
    /// `symbol` is that of the kernel's descriptor.
    pub fn of(symbol: &str) -> Self {
        let name = symbol.strip_suffix(".kd").unwrap_or(symbol);
        // Without its prefix, a C name such as `f` would be read as a mangled type.
        let parsed = name
            .starts_with("_Z")
            .then(|| Symbol::new(name).ok())
            .flatten();
        let show = |options| parsed.as_ref()?.demangle_with_options(&options).ok();
        let bare = show(DemangleOptions::new().no_params().no_return_type());
        let untemplated = bare
            .as_deref()
            .and_then(|bare| bare.split('<').next()?.rsplit("::").next());
        Self {
            demangled: show(DemangleOptions::new()).unwrap_or_else(|| name.to_owned()),
            truncated: untemplated.unwrap_or(name).to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::KernelName;

    #[test]
    fn only_mangled_names_change() {
        for (symbol, demangled, truncated) in [
            (
                "_ZN2nn5scaleIfEEvPT_.kd",
                "void nn::scale<float>(float*)",
                "scale",
            ),
            ("_Z3addPii.kd", "add(int*, int)", "add"),
            ("f.kd", "f", "f"),
            ("_Znot_mangled", "_Znot_mangled", "_Znot_mangled"),
        ] {
            let name = KernelName::of(symbol);
            assert_eq!((&*name.demangled, &*name.truncated), (demangled, truncated));
        }
    }
}
