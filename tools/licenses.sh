#!/bin/sh
# Prints the licence notices of Belfry and of all that is built into it. They are kept in
# packaging/licenses.txt, which packages and exported games carry.
set -eu
cd "$(dirname "$0")/.."
export LC_ALL=C
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Each text is printed once, however it is wrapped, under all the names that use it.
note() {
  key=$(tr -d '[:space:]' <"$2" | cksum | tr ' ' -)
  [ -e "$work/$key.names" ] || { tr -d '\r' <"$2" >"$work/$key.text" && echo "$key" >>"$work/order"; }
  echo "$1" >>"$work/$key.names"
}

cargo metadata --locked --format-version 1 >"$work/metadata"
grep -o '"manifest_path":"[^"]*"' "$work/metadata" | cut -d'"' -f4 >"$work/manifests"
crates_in() {
  cargo tree --locked -p "$1" --target "$2" -e normal,no-proc-macro --prefix none -f '{p} {l}' >>"$work/tree"
}
crates_in belfry2d x86_64-unknown-linux-gnu
crates_in belfry2d x86_64-pc-windows-gnu
crates_in belfry-web wasm32-unknown-unknown
grep -v '^belfry' "$work/tree" | sed 's/ *(\*)$//' | sort -u >"$work/crates"

note "Belfry, at your choice" LICENSE-MIT
note "Belfry, at your choice, and each crate above that offers Apache-2.0" LICENSE-APACHE
while read -r name version license; do
  folder=$(dirname "$(grep -F "/$name-${version#v}/Cargo.toml" "$work/manifests")")
  # gilrs holds a database of gamepads, with a licence of its own.
  case "$name $license" in
    *AND* | "gilrs "*) wanted='licen[cs]e|copying|notice' ;;
    *Apache-2.0*) wanted='notice' ;;
    *) wanted='licen[cs]e|copying|notice' ;;
  esac
  find "$folder" -maxdepth 2 -type f | sort | grep -iE "/(($wanted)[^/]*|fonts/[^/]*\\.txt)\$" |
    grep -viE 'apache[^/]*$|\.rs$' | while read -r file; do note "$name (${file#"$folder"/})" "$file"; done
done <"$work/crates"
# These crates come with no notice of their own.
for file in packaging/notices/*.txt; do note "$(basename "$file" .txt)" "$file"; done

echo "Belfry is made with these Rust crates, and the fonts in them. The source of each, unchanged,"
echo "is at https://crates.io/crates/NAME/VERSION. Their licences follow the list."
echo
cat "$work/crates"
while read -r key; do
  printf '\n%s\n' "--------------------------------------------------------------------------------"
  cat "$work/$key.names"
  echo
  cat "$work/$key.text"
done <"$work/order"
