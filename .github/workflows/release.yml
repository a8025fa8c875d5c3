name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old system, so that the binary asks for an old C library.
          - { runner: ubuntu-24.04, container: "ubuntu:22.04", name: linux-x86_64 }
          - { runner: macos-15, name: macos-arm64 }
          - { runner: windows-2025, name: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      CARGO_TARGET_DIR: target
      NAME: yonder-${{ matrix.name }}
    steps:
      - if: matrix.container
        run: |
          apt-get update -qq && apt-get install -y -qq ca-certificates curl git
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: mkdir "$NAME" release
      - if: runner.os == 'Linux'
        run: cp "$(scripts/package)" release
      - run: cargo build --release --locked
      - run: target/release/yonder log --count 3
      - run: cp target/release/yonder LICENSE-* docs/{use,screensaver,credits}.md assets/*/*-LICENSE.txt "$NAME"
      - if: runner.os != 'Windows'
        run: tar -czf "release/$NAME.tar.gz" "$NAME"
      - if: runner.os == 'Windows'
        run: 7z a "release/$NAME.zip" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: release

  web:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: scripts/web build
      - run: tar -czf yonder-web.tar.gz --transform 's/^dist/yonder-web/' dist
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: yonder-web.tar.gz

  publish:
    if: github.ref_type == 'tag'
    needs: [native, web]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" release/* --draft --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
