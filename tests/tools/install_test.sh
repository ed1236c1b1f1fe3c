#!/usr/bin/env bash
# Installs a build, moves the installation and uses every part of it. Usage: install_test.sh BUILD_FOLDER
set -euo pipefail
trap 'echo "failed at line $LINENO: $BASH_COMMAND"' ERR
build=$(readlink -f "$1")
scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT
cd "$scratch"

cmake --install "$build" --prefix "$scratch/first" >/dev/null
mv first "moved here"
share="$scratch/moved here/share"
PATH="$scratch/moved here/bin:$PATH"

echo "The program finds its video module, and the examples their files"
wobble check "$share"/wobble/scenes/*.yaml
wobble render "$share/wobble/scenes/hacky_sack.yaml" --frames 0-4 --size 160x90 -o clip.mp4
[[ $(ffprobe -v error -select_streams v -show_entries stream=codec_name,nb_frames -of csv=p=0 clip.mp4) == h264,5 ]]
[[ $(wobble --version) == *'engine revision '*'yaml-cpp '[0-9]*'libavcodec '[0-9]* ]]
[[ $(wobble-farm --help) == 'Usage: wobble-farm '* ]]
wobble schema | cmp - "$share/wobble/wobble.schema.json"
grep -q 'SIL OPEN FONT LICENSE' "$share/doc/wobble/copyright"
[[ -f $share/doc/wobble/docs/install.md ]]

bash_offers() (
  # shellcheck disable=SC1091 # it is generated
  source "$share/bash-completion/completions/wobble"
  COMP_WORDS=(wobble "$@") COMP_CWORD=$#
  _wobble wobble "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  printf '%s\n' "${COMPREPLY[@]}"
)

fish_offers() {
  # shellcheck disable=SC2016 # for fish to expand
  HOME=$scratch fish --no-config -c 'source $argv[1]; complete -C $argv[2]' \
    "$share/fish/vendor_completions.d/wobble.fish" "wobble $*" | cut -f 1
}

# zsh completes only on a terminal, so this types a tab into one and reads the line back.
zsh_completes() {
  HOME=$scratch timeout 60 zsh -f -s -- "$share/zsh/site-functions" "wobble $*" <<'EOF'
zmodload zsh/zpty
export folder=$1
zpty shell zsh -f -i
zpty -w shell 'fpath=($folder $fpath); autoload compinit; compinit -u -D; wobble() { print -r -- "<""<$*>"">" }'
zpty -w shell "$2"$'\t'
zpty -r shell output '*<<*>>*'
print -r -- ${${output##*<<}%%>>*}
EOF
}

echo "The manual and the completions know every command and flag of the help"
MANWIDTH=200 man --warnings --local-file "$share/man/man1/wobble.1.gz" >manual.txt 2>warnings.txt
[[ ! -s warnings.txt ]]
mapfile -t commands < <(wobble --help | sed -nE '/^Subcommands:/,/^$/s/^  ([a-z]+) .*/\1/p')
[[ ${commands[*]} == *render*encode* ]]
for command in "${commands[@]}"; do
  wobble "$command" --help | sed -nE 's/^  (-[a-z],)?(--[a-z-]+).*/\2/p' | sort >flags.txt
  for shell in bash fish; do
    "${shell}_offers" "$command" -- | sort | diff flags.txt -
  done
  grep -q "wobble $command" manual.txt
  while read -r flag; do grep -qe "$flag" manual.txt; done <flags.txt
done
for shell in bash fish; do
  [[ $("${shell}_offers" enc) == encode ]]
  [[ $("${shell}_offers" render --progress j) == json ]]
done
[[ $(zsh_completes enc) == encode ]]
[[ $(zsh_completes render --progress j) == 'render --progress json' ]]
[[ $(zsh_completes encode --ign) == 'encode --ignore-records' ]]
[[ $(zsh_completes diff clip.m) == 'diff clip.mp4' ]]

echo "The Debian package depends on what the program and the module link"
if command -v dpkg-shlibdeps >/dev/null; then
  cpack --config "$build/CPackConfig.cmake" -B package >/dev/null
  [[ $(dpkg-deb --field package/wobble_*.deb Depends) == *libavcodec*libyaml-cpp* ]]
  dpkg-deb --extract package/wobble_*.deb unpacked
  unpacked/usr/bin/wobble render unpacked/usr/share/wobble/scenes/hacky_sack.yaml --frames 0-4 --size 160x90 -o again.mp4
  cmp clip.mp4 again.mp4
fi
echo passed
