# shellcheck shell=bash
# Sourced by the launchers in tools/. Sets $root and $build, and defines build_targets.

root=$(dirname "$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")")
build=$root/build

# build_targets [-DOPTION=VALUE]... TARGET...
# Configures if needed and builds, on stderr only: stdin and stdout belong to the program that runs next. Launchers
# started side by side take turns.
build_targets() (
  options=()
  while [[ $1 == -D* ]]; do
    grep -qsx "$(sed -E 's/^-D([^=]*)=/\1:[A-Z]*=/' <<<"$1")" "$build/CMakeCache.txt" || options+=("$1")
    shift
  done
  mkdir -p "$build"
  exec >&2 </dev/null 9>"$build/.lock"
  flock 9
  if [[ ! -f $build/build.ninja && ! -f $build/Makefile ]]; then
    cmake -S "$root" --preset release --log-level=WARNING "${options[@]}"
  elif ((${#options[@]} > 0)); then
    cmake -S "$root" -B "$build" --log-level=WARNING "${options[@]}"
  fi
  cmake --build "$build" --parallel "$(nproc)" --target "$@" |
    { grep --line-buffered -vE '^(ninja: no work to do|\[0/[0-9]+\] Re-checking globbed)' || true; }
)
