fn main() {
    // A profiler keeps pointers into the library, so `dlclose` must not unmap it.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete,-soname,librocprof-sys.so.1");
    println!("cargo::rerun-if-changed=build.rs");
}
