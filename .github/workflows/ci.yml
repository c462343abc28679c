name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # tests/install uses it to fetch Renode, actionlint and the newest compilers.
      - uses: mamba-org/setup-micromamba@v2
      # The budgets are measured with this version.
      - run: rustup default 1.95
      - uses: Swatinem/rust-cache@v2
        with:
          workspaces: |
            .
            firmware-example
          cache-directories: ~/.cache/dungeon
      - run: .ci/run
      # That run has built the images of all the boards.
      - uses: actions/upload-artifact@v6
        with:
          name: firmware
          path: firmware-example/target/images/
          if-no-files-found: error

  windows:
    runs-on: windows-2022
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --workspace --lib --test core --test windows

  macos:
    runs-on: macos-15
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --workspace --lib --test core --test program
      - run: firmware-example/emulate pico host-cli/sample.in
