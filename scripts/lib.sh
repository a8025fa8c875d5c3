# shellcheck shell=bash
# What the scripts share: where builds go, and installing what is missing.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Builds and tools live outside the checkout, so that a fresh clone reuses them.
CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/yonder"
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$CACHE/target}"
export PATH="$PATH:$HOME/.cargo/bin"

# Cargo goes by dates, so it would take a build that another checkout made later for this one's.
if [[ $(cat "$CARGO_TARGET_DIR/checkout" 2>/dev/null) != "$PWD" ]]; then
    mkdir -p "$CARGO_TARGET_DIR"
    touch build.rs src/lib.rs
    echo "$PWD" >"$CARGO_TARGET_DIR/checkout"
fi

# Debian's names. The first list builds and runs the app; a driver is added only if there is none.
NATIVE_PACKAGES=(build-essential pkg-config libwayland-dev libxkbcommon-dev libxkbcommon-x11-0 libasound2-dev
    libx11-xcb1 libxcursor1 libxi6 libvulkan1)

has() {
    command -v "$1" >/dev/null
}

fail() {
    echo "$*" >&2
    exit 1
}

# Installs those of the named Debian packages that are missing. It asks first, unless it is root or
# in CI. Without apt it only lists them.
need_packages() {
    if ! has apt-get; then
        if [[ $(uname) == Linux ]]; then
            echo "Yonder needs your system's equivalents of these Debian packages: $*" >&2
        fi
        return
    fi
    local missing=() package answer as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        as_root=(sudo)
        if [[ -z ${CI:-} ]]; then
            read -r -p "Install ${missing[*]} with sudo apt-get? [y/N] " answer || true
            [[ ${answer:-} == [yY]* ]] || fail "Install these and try again: ${missing[*]}"
        fi
    fi
    ${as_root[@]+"${as_root[@]}"} apt-get update -qq
    ${as_root[@]+"${as_root[@]}"} env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
}

need_native() {
    has cargo || fail "Yonder needs Rust 1.95 or later: see https://rustup.rs"
    if compgen -G "/usr/share/vulkan/icd.d/*.json" >/dev/null; then
        need_packages "${NATIVE_PACKAGES[@]}"
    else
        need_packages "${NATIVE_PACKAGES[@]}" mesa-vulkan-drivers
    fi
}
