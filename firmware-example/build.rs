//! Gives the linker the chosen board's memory, and probe-rs its chip.

#[expect(dead_code, reason = "the tool uses the rest of the table")]
#[path = "tool/src/boards.rs"]
mod boards;

use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let features = env::var("CARGO_CFG_FEATURE").unwrap_or_default();
    let [board] = features.split(',').filter_map(boards::find).collect::<Vec<_>>()[..] else {
        println!("cargo::error=pick exactly one board, with one of these:");
        for boards::Board { name, target, .. } in boards::BOARDS {
            println!("cargo::error=  --release --target {target} --features {name}");
        }
        return Ok(());
    };
    // Two boards can share a target, so the runner cannot name the chip. `cargo run` passes this on.
    println!("cargo::rustc-env=PROBE_RS_CHIP={}", board.chip);

    let mut memory = String::new();
    for name in [board.name, "flash", "stack"] {
        memory += &(fs::read_to_string(format!("memory/{name}.x"))? + "\n");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("memory.x"), memory)?;
    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rustc-link-search={}", out.display());
    for argument in ["--nmagic", "-Tlink.x", "-Tdefmt.x"] {
        println!("cargo::rustc-link-arg={argument}");
    }
    Ok(())
}
