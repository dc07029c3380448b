fn main() {
    // The recorder keeps pointers into the library, so `dlclose` must not unmap it.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
    println!("cargo::rustc-env=ROCTAP_PRIVATE_ROCTX=1");
    println!("cargo::rerun-if-changed=build.rs");
}
