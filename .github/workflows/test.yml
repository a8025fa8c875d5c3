name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/yonder
            ~/.cargo/registry
          key: test-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
      # A newer clippy brings new lints, so the compiler is the one that Cargo.toml names.
      - run: rustup toolchain install 1.95 --component clippy,rustfmt && rustup default 1.95
      - run: scripts/test
