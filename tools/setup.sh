#!/bin/sh
# Gets a machine ready to build and run Belfry (`run`), and also to `test` or `package` it, to build it
# for `windows`, or to test that under `wine`.
set -eu

if ! command -v cargo >/dev/null; then
  echo "Belfry needs Rust 1.95 or newer. Install it from https://rustup.rs, then run this again." >&2
  exit 1
fi

if [ "$1" = test ] && command -v rustup >/dev/null; then
  cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
  cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
fi

# macOS and Windows have all the rest.
[ "$(uname)" = Linux ] || exit 0

# A linker; sound and gamepads; a window under X11 or Wayland; and a driver that needs no graphics card.
packages="gcc libc6-dev pkg-config libasound2-dev libudev-dev libxkbcommon-x11-0 libxcursor1 libxi6
  libx11-xcb1 libfontconfig1 libvulkan1 mesa-vulkan-drivers"
case $1 in
  test) packages="$packages chromium dpkg-dev git xvfb xdotool" ;;
  package) packages="$packages dpkg-dev zip" ;;
  windows) packages="$packages gcc-mingw-w64-x86-64-win32" ;;
  wine) packages="$packages gcc-mingw-w64-x86-64-win32 wine wine64" ;;
esac

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
  # shellcheck disable=SC2086
  echo "Belfry needs your distribution's equivalents of these Debian packages:" $packages
  exit 0
fi

missing=
for package in $packages; do
  dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'install ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing missing system packages with apt-get:$missing"
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
