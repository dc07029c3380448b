fn main() {
    // ROCr closes its tools at `hsa_shut_down`, while wrappers may still be on a stack.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
}
