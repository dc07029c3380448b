fn main() {
    // A profiler keeps pointers into the library, so `dlclose` must not unmap it.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete,-soname,librocprofiler-sdk-roctx.so.1");
    // It loads the SDK that was installed with it, if a tool needs one.
    println!("cargo::rustc-cdylib-link-arg=-Wl,--enable-new-dtags,-rpath,$ORIGIN");
    println!("cargo::rerun-if-changed=build.rs");
}
