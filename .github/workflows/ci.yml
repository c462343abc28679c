name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      # tests/install uses it to fetch Renode and actionlint.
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
      - uses: actions/upload-artifact@v4
        with:
          name: firmware
          path: firmware-example/target/images/
          if-no-files-found: error

  windows:
    runs-on: windows-2022
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --workspace --lib --test core --test windows

  macos:
    runs-on: macos-14
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --workspace --lib --test core --test program
