use super::worker::Worker;
use super::{Demangler, KernelName, MAX_NAME_BYTES, built_in, gnu, truncate};

#[test]
fn names_are_spelt_as_cxxfilt_spells_them() {
    for (symbol, demangled, truncated) in [
        ("_Z3addPii.kd", "add(int*, int)", "add"),
        ("_Z7literalILj256EEvv.kd", "void literal<256u>()", "literal"),
        (
            "_Z9dependentI5stateIfEEvPNT_10value_typeE.kd",
            "void dependent<state<float> >(state<float>::value_type*)",
            "dependent",
        ),
        (
            "_Z4lessILi1EENSt9enable_ifIXltT_Li4EEvE4typeEv.kd",
            "std::enable_if<(1)<(4), void>::type less<1>()",
            "less",
        ),
        (
            "_ZN2nn12_GLOBAL__N_14eachIZ4mainEUliE_EEvT_.kd",
            "void nn::(anonymous namespace)::each<main::{lambda(int)#1}>(main::{lambda(int)#1})",
            "each",
        ),
        (
            "_ZL8internalv.intern.a2b3c.kd",
            "internal() [clone .intern] [clone .a2b3c]",
            "internal",
        ),
    ] {
        let name = KernelName::of(symbol);
        assert_eq!((name.demangled(), name.truncated()), (demangled, truncated));
        assert_eq!(name.symbol(), symbol);
    }
}

#[test]
fn only_mangled_names_change() {
    for name in ["f", "", "_Z", "_Znot_mangled", "_Z1f\0v", "my kernel(1)"] {
        let shown = KernelName::of(&format!("{name}.kd"));
        assert_eq!((shown.demangled(), shown.truncated()), (name, name));
    }
}

#[test]
fn recent_manglings_are_decoded_without_rocm() {
    let mut worker = Worker::new(built_in::load);
    for (name, demangled) in [
        ("_Z3anyITnDaLi3EEvv", "void any<3>()"),
        (
            "_Z6sfinaeIfTnNSt9enable_ifIXeqstT_Li4EEiE4typeELi0EEvPS1_",
            "void sfinae<float, 0>(float*)",
        ),
        ("_Z8requiredIiEvPT_QgtstS0_Li2E", "void required<int>(int*)"),
    ] {
        assert_eq!(worker.demangle(name).as_deref(), Some(demangled));
    }
    let deep = worker.demangle(&format!("_Z1f{}i{}", "1aI".repeat(300), "E".repeat(300)));
    assert_eq!(
        deep.unwrap().replace(' ', ""),
        format!("f({}int{})", "a<".repeat(300), ">".repeat(300))
    );
}

#[test]
fn the_function_is_found_in_each_spelling() {
    for signature in [
        "void a::f<int>(int*) requires sizeof (int) > 2",
        "f() (.intern.1a2b3c)",
        "f[abi:tag]()",
        "void f<b<((1)>(2))>, int [3]>(void (*)(int))",
        "void f<main::'lambda'(int)>(main::'lambda'(int))",
    ] {
        assert_eq!(truncate::function_name(signature), Some("f"), "{signature}");
    }
}

/// A function with `levels` parameters, each a pair of the one before it.
fn doubling_name(levels: u32) -> String {
    let reference = |level| {
        let digit = |value| char::from_digit(value, 36).unwrap().to_ascii_uppercase();
        let number = String::from_iter([digit(level / 36), digit(level % 36)]);
        format!("S{}_", number.strip_prefix('0').unwrap_or(&number))
    };
    let pairs = (0..levels - 1).map(|level| format!("S_I{0}{0}E", reference(level)));
    format!("_Z1f1pIiiE{}", String::from_iter(pairs))
}

#[test]
fn a_name_that_explodes_stays_mangled_and_the_next_is_decoded() {
    let length = |levels| KernelName::of(&doubling_name(levels)).demangled().len();
    assert!((MAX_NAME_BYTES / 2..MAX_NAME_BYTES).contains(&length(13)));
    let too_deep = format!("_Z1f{}i", "P".repeat(200_000));
    for name in [doubling_name(15), doubling_name(60), too_deep] {
        assert_eq!(KernelName::of(&name).demangled(), name);
        assert_eq!(KernelName::of("_Z1fv").demangled(), "f()");
    }
}

#[test]
fn a_demangler_may_crash_spin_or_take_all_memory() {
    fn load() -> Option<Demangler> {
        let real = gnu::load()?;
        Some(Box::new(move |name| match name {
            "crash" => std::process::abort(),
            "spin" => loop {
                std::hint::spin_loop();
            },
            "grow" => Some(std::hint::black_box(vec![0_u8; 1 << 30]).len().to_string()),
            _ => real(name),
        }))
    }
    let mut worker = Worker::new(load);
    for name in ["crash", "spin", "grow"] {
        assert_eq!(worker.demangle(name), None);
        assert_eq!(worker.demangle("_Z1fv").as_deref(), Some("f()"));
    }
}
