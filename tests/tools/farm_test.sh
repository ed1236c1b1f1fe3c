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
  squeue --all || true
  find "$TMPDIR" \( -name '*.log' -o -name '*.out' \) -exec tail -v -n 15 {} +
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
"$WOBBLE" render "$scene" "${flags[@]}" -o single/ -o single.mp4 --crf 30 --transfer srgb
"$WOBBLE" render "$scene" -o single.gif

echo "Mistakes are refused before anything is submitted"
exits_with 2 "$farm" "$scene" -o clip.xyz
exits_with 2 "$farm" "$scene" -o clip.mp4 --set nobody.radius=1
exits_with 2 "$farm" "$scene" -o clip.mp4 --scale 0
exits_with 2 "$farm" "$scene" -o clip.mp4 --tasks 0
exits_with 2 "$farm" "$scene" -o clip.mp4 --tasks 11 2>refused.out
grep -q 'at most 10 tasks' refused.out
sed -i s/,max_array_tasks=10// "$SLURM_CONF"
scontrol reconfigure
has_new_limit() { [[ $(scontrol show config) =~ SchedulerParameters.*sched_min_interval=0$'\n' ]]; }
await "the new configuration" has_new_limit
exits_with 2 "$farm" "$scene" -o clip.mp4 --tasks 13 2>refused.out
grep -q 'at most 12 tasks' refused.out
[[ -z $(squeue --noheader --states=all) ]]

# The next cases wait on clocks, so they run side by side and are judged at the end.
echo "Cancelled jobs are reported (in the background)"
"$farm" "$scene" -o cancelled.gif --tasks 12 --sbatch --hold --wait >cancelled.name 2>cancelled.out &
cancelled=$!
await "the jobs" test -s cancelled.name
scancel --name="$(<cancelled.name)"

echo "An encoding that reaches its time limit is tried again, as often as allowed (in the background)"
cat >../slow_once <<'EOF'
#!/usr/bin/env bash
if [[ $1 == encode ]] && mkdir "$TMPDIR/tried-$SLURM_JOB_NAME" 2>/dev/null; then
  scontrol update JobId="$SLURM_JOB_ID" EndTime=now+2
  sleep 200
fi
exec "$REAL_WOBBLE" "$@"
EOF
chmod +x ../slow_once
late=()
for retries in 0 1; do
  env REAL_WOBBLE="$WOBBLE" WOBBLE=../slow_once "$farm" "$scene" -o "$TMPDIR/late$retries.gif" --tasks 1 \
    --retries "$retries" --sbatch --time=5 --wait &>"late$retries.out" &
  late+=($!)
done

echo "--wait sees its jobs whatever squeue would hide (in the background)"
# root sees every partition, so another user submits.
public=$TMPDIR/public
chmod a+x "$TMPDIR"
mkdir -m 777 "$public" "$public/remote"
install -m 755 "$WOBBLE" "$farm" "$here/other_cluster.sh" "$public"
install -m 644 -- "$scene" "$public/s.yaml"
for program in sbatch squeue scancel scontrol; do ln -s ../other_cluster.sh "$public/remote/$program"; done
as_nobody() {
  setpriv --reuid=65534 --regid=65534 --clear-groups env --chdir="$public" TMPDIR="$public" WOBBLE=./wobble "$@"
}
held=(--tasks 1 --sbatch --begin=now+70 --wait) # for longer than --wait allows a result to be late
as_nobody ./farm s.yaml -o hidden.gif --sbatch --partition=unlisted "${held[@]}" &>hidden.out &
succeeding=($!)
as_nobody SQUEUE_STATES=failed SQUEUE_USERS=root SQUEUE_PARTITION=unlisted SQUEUE_FORMAT2=name SBATCH_WAIT=1 \
  ./farm s.yaml -o filtered.gif "${held[@]}" &>filtered.out &
succeeding+=($!)
as_nobody PATH="$public/remote:$PATH" ./farm s.yaml -o remote.gif --sbatch --clusters=here,there "${held[@]}" \
  &>remote.out &
succeeding+=($!)
exits_with 2 as_nobody PATH="$public/remote:$PATH" SBATCH_CLUSTERS=there ./farm s.yaml -o remote.gif --tasks 13

echo "--wait allows for a result that shows after the queue is empty, as on NFS (in the background)"
mkdir ../stale
ln -s /bin/true ../stale/squeue
PATH=$TMPDIR/stale:$PATH "$farm" "$scene" -o stale.gif --tasks 1 --sbatch --begin=now+10 --wait &>stale.out &
succeeding+=($!)

echo "A task that keeps failing is given up (in the background)"
mkdir -p ../doomed/0005.png
"$farm" "$scene" -o doomed.gif --folder "$TMPDIR/doomed" --tasks 1 --retries 1 --wait &>doomed.out &
doomed=$!

echo "The motion is simulated about once, and not by each task (in the background)"
cat >../heavy.yaml <<'EOF'
size: [640, 360]
fps: 2
duration: 12
objects:
  - {type: rod, name: paddle, from: [120, 250], to: [520, 250], radius: 8, angular_velocity: 90}
  - {type: ball, count: 1500, radius: 3, area: [[0, 0], [640, 200]]}
rules: [{when: {hit: paddle}, cooldown: 0.5, do: {sound: pluck}}]
EOF
cat >../spy <<'EOF'
#!/usr/bin/env bash
[[ -z ${SLURM_ARRAY_TASK_ID:-} ]] || ls "$TMPDIR"/heavy.mkv.frames/farm-cache >"$TMPDIR/seen-$SLURM_ARRAY_TASK_ID"
exec "$REAL_WOBBLE" "$@"
EOF
chmod +x ../spy
env --chdir=.. REAL_WOBBLE="$WOBBLE" WOBBLE=./spy "$farm" heavy.yaml -o heavy.mkv --tasks 4 --wait &>heavy.out &
succeeding+=($!)

echo "A task that is killed midway is tried again, and resumes"
# The second of three tasks draws frames 9 to 15. Opening a pipe that nobody reads holds it at frame 12.
clip=$awkward.mp4
frames=$clip.frames
mkdir "$frames"
mkfifo "$frames/0012.png"
name=$("$farm" "$scene" -o '{scene}.mp4' --tasks 3 "${flags[@]}" --crf 30 --transfer srgb --sbatch "--comment=$awkward")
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

exits_with 3 wait "$cancelled"
grep -q 'cancelled or lost' cancelled.out

exits_with 3 wait "${late[0]}"
grep -q 'giving up' late0.out
[[ ! -e ../late0.gif ]]
wait "${late[1]}"
cmp single.gif ../late1.gif
for retries in 0 1; do grep -q 'DUE TO TIME LIMIT' "late$retries.out"; done

for process in "${succeeding[@]}"; do wait "$process"; done
for clip in "$public"/{hidden,filtered,remote}.gif stale.gif; do cmp single.gif "$clip"; done
for task in 1 2 3 4; do grep -q '[.]checkpoint$' "../seen-$task"; done
[[ ! -e ../heavy.mkv.frames/farm-cache ]]
"$WOBBLE" render ../heavy.yaml -o heavy/
diff --recursive --exclude='farm-*' heavy ../heavy.mkv.frames
grep -q 'scancel --clusters=there --name=' remote.out

echo "No job stays behind"
is_empty() { [[ -z $(squeue --all --noheader) ]]; }
await "the queue to empty" is_empty
echo passed
