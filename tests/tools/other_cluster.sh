#!/usr/bin/env bash
# Linked under the name of a Slurm command, it makes the test's cluster play one called `there`, which only --clusters
# reaches. The real option needs an accounting database. Any other cluster is empty.
set -euo pipefail
program=${0##*/}
clusters=here
arguments=()
for argument in "$@"; do
  if [[ $argument == --clusters=* ]]; then clusters=${argument#*=}; else arguments+=("$argument"); fi
done
real=$(type -aP "$program" | sed -n 2p)

case $program:$clusters in
  sbatch:there | sbatch:*,there)
    if [[ $clusters == *,* && ${arguments[*]} == *--dependency* ]]; then
      echo "sbatch: error: Job dependency problem" >&2 # left to choose again, it chose the other cluster
      exit 1
    fi
    number=$("$real" "${arguments[@]}")
    echo "$number;there"
    ;;
  sbatch:*) exit 1 ;;
  squeue:there) echo "CLUSTER: there" && exec "$real" "${arguments[@]}" ;;
  *:there) exec "$real" "${arguments[@]}" ;;
esac
