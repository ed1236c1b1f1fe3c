#!/usr/bin/env bash
# tools/farm on a real Slurm of one node. Usage: farm_test.sh WOBBLE
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=tests/tools/one_node_slurm.sh
source "$here/one_node_slurm.sh"

WOBBLE=$(readlink -f "$1")
export WOBBLE
farm=$here/../../tools/farm

show_logs() {
  squeue || true
  find "$TMPDIR" -name '*.log' -exec tail -v -n 15 {} +
}
trap 'echo "failed at line $LINENO: $BASH_COMMAND"; show_logs' ERR

exits_with() {
  local status=0
  "${@:2}" || status=$?
  ((status == $1))
}

start_slurm "$TMPDIR/slurm"

# shellcheck disable=SC2016 # nothing may ever expand it
awkward='a b "c'\''d $(touch pwned) `e` $HOME %j 5% \n ;*'$'\n''z'
mkdir "$TMPDIR/$awkward"
cd "$TMPDIR/$awkward"
scene=$awkward.yaml
cat >"$scene" <<'EOF'
size: [160, 90]
fps: 24
duration: 1
objects:
  - {type: ball, name: "it's a \"b\"; 5%", position: [30, 20], velocity: [150, 0], radius: 9}
  - {type: ball, count: 12, radius: 5, area: [[0, 40], [160, 90]], fill: gold}
EOF
flags=(--set $'it\'s a "b"; 5%.fill=\n  rgb(255, 0, 99)' --seed 7 --frames 2-last)
"$WOBBLE" render "$scene" "${flags[@]}" -o single/ -o single.mp4 --crf 30

echo "Mistakes are refused before anything is submitted"
exits_with 2 "$farm" "$scene" -o clip.xyz
exits_with 2 "$farm" "$scene" -o clip.mp4 --set nobody.radius=1
exits_with 2 "$farm" "$scene" -o clip.mp4 --scale 0
exits_with 2 "$farm" "$scene" -o clip.mp4 --tasks 0
[[ -z $(squeue --noheader --states=all) ]]

echo "A task that keeps failing is given up (in the background)"
mkdir -p ../doomed/0005.png
"$farm" "$scene" -o doomed.gif --folder "$TMPDIR/doomed" --tasks 1 --retries 1 --wait &>doomed.out &
doomed=$!

echo "A task that is killed midway is tried again, and resumes"
# The second of three tasks draws frames 9 to 15. Opening a pipe that nobody reads holds it at frame 12.
clip=$awkward.mp4
frames=$clip.frames
mkdir "$frames"
mkfifo "$frames/0012.png"
name=$("$farm" "$scene" -o '{scene}.mp4' --tasks 3 "${flags[@]}" --crf 30 --sbatch "--comment=$awkward")
await "the task to be midway" test -f "$frames/0011.png"
kept=$(stat --format='%i %y' -- "$frames/0011.png")
gatherer=$(squeue --noheader --name="$name" --array --format='%K %A' | sed -n 's|^N/A ||p')
victim=$(squeue --noheader --name="$name" --array --format='%K %A' | sed -n 's|^2 ||p')
scontrol hold "$gatherer" # until the pipe is gone
scancel --signal=KILL --full "$victim"
has_ended() { ! squeue --noheader --name="$name" --array --format=%K | grep -qx 2; }
await "the task to die" has_ended
[[ ! -e $frames/0013.png && ! -e $clip ]]
rm -- "$frames/0012.png"
scontrol release "$gatherer"

job=$frames/${name#wobble-}
await "the clip" test -s "$job/result"
[[ $(<"$job/result") == 0 ]]
[[ $(grep -o '^task [0-9]* failed' "$job/encode.log") == 'task 2 failed' ]]
[[ -f $job/task-2.log ]]
[[ $(stat --format='%i %y' -- "$frames/0011.png") == "$kept" ]]
diff --recursive --exclude='farm-*' single "$frames"
cmp single.mp4 "$clip"
[[ -z $(find "$TMPDIR" -name pwned) ]]

exits_with 3 wait "$doomed"
grep -q 'giving up after 2 tries' doomed.out
grep -q "cannot write .*0005.png" ../doomed/farm-*/task-1.log
[[ ! -e doomed.gif ]]
echo passed
