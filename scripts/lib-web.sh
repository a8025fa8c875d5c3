# shellcheck shell=bash
# The toolchain for the browser, and building a site with it. Source lib.sh first.

WASM=wasm32-unknown-unknown
# Used where rustup cannot add the target.
CONDA_RUST=1.96.0
WASM_PATH=$PATH

need_web() {
    has cargo || fail "Yonder needs Rust 1.95 or later: see https://rustup.rs"
    need_packages build-essential
    has npm || need_packages nodejs npm
    printf '%s\n' v20.19 "$(node --version)" | sort --check=quiet --version-sort ||
        fail "The web build needs Node.js 20.19 or later: see https://nodejs.org"
    [[ web/node_modules/.package-lock.json -nt web/package-lock.json ]] || npm ci --prefix web --silent

    if [[ ! -d $(rustc --print target-libdir --target "$WASM") ]]; then
        local conda=$CACHE/rust-wasm
        if [[ -x $conda/bin/cargo ]] || ! rustup target add "$WASM"; then
            [[ -x $conda/bin/cargo ]] || has micromamba || fail "Add Rust's $WASM target and try again."
            [[ -x $conda/bin/cargo ]] ||
                micromamba create -y -q -p "$conda" -c conda-forge "rust=$CONDA_RUST" "rust-std-$WASM=$CONDA_RUST"
            WASM_PATH=$conda/bin:$PATH
        fi
    fi

    # The tool must be the very version of the crate.
    local version
    version=$(cargo pkgid wasm-bindgen | sed 's/.*@//')
    [[ $("$CACHE/tools/bin/wasm-bindgen" --version 2>/dev/null) == "wasm-bindgen $version" ]] ||
        CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_TARGET_DIR=$CARGO_TARGET_DIR-tools \
            cargo install wasm-bindgen-cli --version "$version" --locked --bin wasm-bindgen --root "$CACHE/tools"
}

# wasm_cargo COMMAND ARGUMENTS...: Cargo, for wasm. It has a target folder of its own, since
# it may use another compiler.
wasm_cargo() {
    PATH=$WASM_PATH CARGO_TARGET_DIR=$CARGO_TARGET_DIR-web cargo "$1" --locked --target "$WASM" "${@:2}"
}

# build_bundle PROFILE FEATURES FOLDER: builds one bundle, and puts it and its JavaScript glue in FOLDER.
build_bundle() {
    wasm_cargo rustc --lib --crate-type cdylib --profile "$1" --features "$2"
    "$CACHE/tools/bin/wasm-bindgen" "$CARGO_TARGET_DIR-web/$WASM/$1/yonder.wasm" --out-dir "$3" \
        --target no-modules --no-typescript --remove-name-section --remove-producers-section
}
