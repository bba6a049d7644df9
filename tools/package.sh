#!/bin/sh
# Packs a built `belfry` and its players as an archive and, where dpkg is, as a .deb. With belfry.exe among
# the players, it makes a zip for Windows too. Prints what it made.
set -eu
umask 022

if [ $# != 2 ] && [ $# != 3 ]; then
  echo "usage: tools/package.sh PROGRAM OUTPUT_FOLDER [PLAYERS_FOLDER]" >&2
  exit 2
fi
top=$(cd "$(dirname "$0")/.." && pwd)
program=$1
players=${3:-}
version=$("$program" --version)
version=${version##* }
mkdir -p "$2"
out=$(cd "$2" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The archive has the layout of /usr, so it can be unpacked over ~/.local or /usr/local.
name=belfry-$version-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
tree=$work/$name
put() {
  mkdir -p "$tree/$(dirname "$1")"
  cat >"$tree/$1"
}
put bin/belfry <"$program"
chmod 755 "$tree/bin/belfry"
put share/applications/belfry.desktop <"$top/packaging/belfry.desktop"
put share/icons/hicolor/128x128/apps/belfry.png <"$top/packaging/icon.png"
put share/doc/belfry/copyright <"$top/packaging/licenses.txt"
cp -R "$top/docs/." "$tree/share/doc/belfry"
put_players() {
  mkdir -p "$1"
  cp -R "$players/web" "$players/windows" "$players/linux" "$1"
}
[ -z "$players" ] || put_players "$tree/lib/belfry/players"
completions() {
  "$program" completions "$1" >"$work/completions"
  put "$2" <"$work/completions"
}
completions bash share/bash-completion/completions/belfry
completions fish share/fish/vendor_completions.d/belfry.fish
completions zsh share/zsh/site-functions/_belfry
chmod -R u+w,go-w,a+rX "$tree"
tar -C "$work" --owner=0 --group=0 -cf - "$name" | gzip -n "-${COMPRESSION_LEVEL:-9}" >"$out/$name.tar.gz"
echo "$out/$name.tar.gz"

if [ -n "$players" ] && [ -f "$players/belfry.exe" ]; then
  windows=belfry-$version-windows-x86_64
  put_players "$work/$windows/players"
  cp "$players/belfry.exe" "$top/packaging/licenses.txt" "$work/$windows"
  cp -R "$top/docs" "$work/$windows/manual"
  (cd "$work" && zip -qr "-${COMPRESSION_LEVEL:-9}" windows.zip "$windows")
  mv "$work/windows.zip" "$out/$windows.zip"
  echo "$out/$windows.zip"
fi

[ "$(uname)" = Linux ] || exit 0
if ! command -v dpkg-shlibdeps >/dev/null; then
  echo "No .deb was made: that needs dpkg-shlibdeps, from Debian's dpkg-dev." >&2
  exit 0
fi

root=$work/debian/belfry
mkdir -p "$root/DEBIAN"
mv "$tree" "$root/usr"
mv "$root/usr/share/zsh/site-functions" "$root/usr/share/zsh/vendor-completions"
(cd "$root" && find usr -type f -exec md5sum {} + | sort -k2 >DEBIAN/md5sums)

# dpkg-shlibdeps finds what the program is linked to, but not what it loads once it runs: the
# libraries for a window under X11 or Wayland, fonts, and a graphics driver.
printf 'Source: belfry\n' >"$work/debian/control"
linked=$(cd "$work" && dpkg-shlibdeps -O debian/belfry/usr/bin/belfry)
loaded="libfontconfig1, libwayland-client0, libx11-6, libx11-xcb1, libxcb1, libxcursor1, libxi6"
loaded="$loaded, libxkbcommon0, libxkbcommon-x11-0, libvulkan1, mesa-vulkan-drivers | vulkan-icd"
architecture=$(dpkg --print-architecture)
cat >"$root/DEBIAN/control" <<END
Package: belfry
Version: $version
Architecture: $architecture
Maintainer: ${MAINTAINER:-The Belfry project <belfry@localhost>}
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${linked#shlibs:Depends=}, $loaded
Recommends: libegl1, xdg-desktop-portal | zenity
Section: devel
Priority: optional
Description: 2D game editor with the game running inside it
 Paint tilemaps, place bodies and effectors, write small scripts, and play the
 result in the same window. A finished game exports for the web, Windows
 and Linux.
END
deb=$out/belfry_${version}_$architecture.deb
dpkg-deb --root-owner-group -Zgzip "-z${COMPRESSION_LEVEL:-9}" --build "$root" "$deb" >/dev/null
echo "$deb"
