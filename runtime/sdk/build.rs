fn main() {
    println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,librocprofiler-sdk.so.1");
    // Runtimes' tables and our own threads point into the library, so `dlclose` must not unmap it.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
    println!("cargo::rerun-if-changed=build.rs");
}
