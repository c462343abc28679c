fn main() {
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=--nmagic");
    // cortex-m-rt finds `memory.x` by itself, and riscv-rt has to be given its memory.
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "riscv32") {
        println!("cargo::rerun-if-changed=virt.x");
        println!("cargo::rustc-link-arg=-Tvirt.x");
    }
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rustc-link-arg-tests=-Tdefmt.x");
}
