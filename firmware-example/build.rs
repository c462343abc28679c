//! Gives the linker the chosen board's memory.

use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let features = env::var("CARGO_CFG_FEATURE").unwrap_or_default();
    let scripts: Vec<String> = features
        .split(',')
        .filter_map(|feature| fs::read_to_string(format!("memory/{feature}.x")).ok())
        .collect();
    let [board] = scripts.as_slice() else {
        return Err("pick exactly one board, such as --features microbit".into());
    };
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("memory.x"), format!("{board}\n{}", fs::read_to_string("memory/stack.x")?))?;
    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rustc-link-search={}", out.display());
    for argument in ["--nmagic", "-Tlink.x", "-Tdefmt.x"] {
        println!("cargo::rustc-link-arg={argument}");
    }
    Ok(())
}
