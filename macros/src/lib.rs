//! The `#[export]` attribute, for the C functions that roctap's libraries implement by hand.
//!
//! It gives a Rust function its C name and calling convention, keeps a panic from reaching the
//! caller, and fails the build if the signature is not the one in `api-defs/`.

use proc_macro::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, FnArg, ItemFn, ReturnType};

/// Exports a function to C under its own name.
///
/// The crate supplies a module `crate::symbols::boundary` with two items:
/// - `Outcome`, a trait that maps what the function returns, and a panic, to what C receives;
/// - `prototypes`, a function pointer type for each export. A signature that differs from its
///   prototype does not compile.
///
/// `#[export(calls_back)]` is for a function that runs its caller's code. It does not contain
/// panics, because doing so would turn a C++ exception or a thread's cancellation into an abort.
///
/// ```
/// mod symbols { pub mod boundary {
///     pub trait Outcome {
///         type C;
///         fn to_c(self) -> Self::C;
///         fn after_panic() -> Self::C;
///     }
///     impl Outcome for Result<(), i32> {
///         type C = i32;
///         fn to_c(self) -> i32 { self.err().unwrap_or(0) }
///         fn after_panic() -> i32 { -1 }
///     }
///     pub mod prototypes {
///         pub type check = unsafe extern "C-unwind" fn(u32) -> i32;
///     }
/// } }
///
/// #[roctap_macros::export]
/// fn check(value: u32) -> Result<(), i32> {
///     if 10 / value > 1 { Ok(()) } else { Err(19) }
/// }
///
/// fn main() {
///     assert_eq!(unsafe { [check(1), check(10), check(0)] }, [0, 19, -1]);
/// }
/// ```
///
/// Here the parameter has the wrong width:
///
/// ```compile_fail,E0308
/// # mod symbols { pub mod boundary {
/// #     pub trait Outcome { type C; fn to_c(self) -> Self::C; fn after_panic() -> Self::C; }
/// #     impl Outcome for () { type C = (); fn to_c(self) {} fn after_panic() {} }
/// #     pub mod prototypes {
/// pub type check = unsafe extern "C-unwind" fn(u32);
/// #     }
/// # } }
///
/// #[roctap_macros::export]
/// fn check(_: u64) {}
/// # fn main() {}
/// ```
#[proc_macro_attribute]
pub fn export(option: TokenStream, function: TokenStream) -> TokenStream {
    expand(option.into(), function.into())
        .unwrap_or_else(Error::into_compile_error)
        .into()
}

fn expand(
    option: proc_macro2::TokenStream,
    function: proc_macro2::TokenStream,
) -> syn::Result<proc_macro2::TokenStream> {
    let calls_back = match option.to_string().as_str() {
        "" => false,
        "calls_back" => true,
        _ => {
            return Err(Error::new_spanned(
                option,
                "the only option is `calls_back`",
            ));
        }
    };
    let mut body: ItemFn = syn::parse2(function)?;
    let attributes = std::mem::take(&mut body.attrs);
    let signature = &body.sig;
    if !signature.generics.params.is_empty() || signature.abi.is_some() {
        return Err(Error::new_spanned(
            signature,
            "an export is a plain function: remove its generics and its `extern`",
        ));
    }
    let types = signature
        .inputs
        .iter()
        .map(|input| match input {
            FnArg::Typed(parameter) => Ok(&parameter.ty),
            FnArg::Receiver(_) => Err(Error::new_spanned(input, "an export takes no `self`")),
        })
        .collect::<syn::Result<Vec<_>>>()?;
    let arguments: Vec<_> = (0..types.len())
        .map(|at| format_ident!("argument_{at}"))
        .collect();
    let outcome = match &signature.output {
        ReturnType::Default => quote!(<() as crate::symbols::boundary::Outcome>),
        ReturnType::Type(_, result) => quote!(<#result as crate::symbols::boundary::Outcome>),
    };

    let name = &signature.ident;
    let mut call = quote!(#name(#(#arguments),*));
    if matches!(signature.safety, syn::Safety::Unsafe(_)) {
        call = quote!(unsafe { #call });
    }
    let answer = if calls_back {
        quote!(#outcome::to_c(#call))
    } else {
        quote! {
            ::std::panic::catch_unwind(::std::panic::AssertUnwindSafe(|| #call))
                .map_or_else(|_| #outcome::after_panic(), #outcome::to_c)
        }
    };
    let check = quote_spanned! {signature.span()=>
        const _: crate::symbols::boundary::prototypes::#name = #name;
    };
    Ok(quote! {
        #(#attributes)*
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn #name(#(#arguments: #types),*) -> #outcome::C {
            #body
            #answer
        }
        #check
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn misuse_is_refused_with_the_remedy() {
        for (option, function, remedy) in [
            (quote!(unwinds), quote! { fn f() {} }, "calls_back"),
            (quote!(), quote! { fn f<T>(_: T) {} }, "remove its generics"),
            (quote!(), quote! { extern "C" fn f() {} }, "`extern`"),
            (quote!(), quote! { fn f(&self) {} }, "no `self`"),
        ] {
            let message = expand(option, function).unwrap_err().to_string();
            assert!(message.contains(remedy), "{message}");
        }
    }
}
