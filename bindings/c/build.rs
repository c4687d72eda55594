//! Lets a game find the library wherever it is shipped, and not only where it was built.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "android") => println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libgreenroom_c.so"),
        Ok("macos" | "ios") => println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libgreenroom_c.dylib"),
        _ => {}
    }
}
