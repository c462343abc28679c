name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        stage: [lint, tests, api arm chips debugger, boards, bugs, compilers languages, counts proofs, users, limits, windows, package]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # tests/install uses it to fetch Renode, actionlint and the newest compilers.
      - uses: mamba-org/setup-micromamba@v3
      # The budgets are measured with this version.
      - run: rustup default 1.95
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ strategy.job-index }}
          workspaces: |
            .
            firmware-example
          cache-directories: ~/.cache/dungeon
      - run: .ci/run ${{ matrix.stage }}

  images:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - run: rustup default 1.95
      - run: firmware-example/build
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
      - run: cargo test --locked
      - run: cargo test --locked --test windows

  macos:
    runs-on: macos-15
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - run: tests/run
      - run: tests/run bugs languages limits
      - run: firmware-example/emulate pico host-cli/sample.in
