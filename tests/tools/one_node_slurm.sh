# shellcheck shell=bash
# Sourced by a test that needs Slurm. It runs the test again in namespaces of its own, where loopback is the only
# network and every daemon dies with the test, however that ends. `start_slurm FOLDER` then starts a cluster there.

skip() {
  echo "skipped: $*"
  exit 77
}

if [[ -z ${IN_OWN_NAMESPACES:-} ]]; then
  ((EUID == 0)) || skip "starting Slurm's daemons needs root"
  for program in slurmctld slurmd sbatch munged ip; do
    command -v "$program" >/dev/null || skip "$program is missing; tools/setup farm installs it"
  done
  isolated=(unshare --net --uts --pid --mount-proc --kill-child)
  "${isolated[@]}" true || skip "this container may not make namespaces, which keep the daemons to loopback"
  # The test's folder is made and removed out here, where nothing can still be writing to it.
  scratch=$(mktemp -d)
  trap 'rm -rf -- "$scratch"' EXIT
  IN_OWN_NAMESPACES=1 TMPDIR=$scratch "${isolated[@]}" "$0" "$@"
  exit
fi

# await WHAT COMMAND...
await() {
  local what=$1 deadline=$((SECONDS + 120))
  shift
  until "$@"; do
    if ((SECONDS > deadline)); then
      echo "gave up waiting for $what" >&2
      return 1
    fi
    sleep 0.1
  done
}

node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }

start_slurm() {
  local home=$1
  hostname localhost
  ip link set lo up
  ip address add 127.0.0.2/8 dev lo # with 127.0.0.1 alone, getaddrinfo takes IPv4 to be switched off

  mkdir -p "$home/state" "$home/spool"
  (umask 077 && head -c 128 /dev/urandom >"$home/munge.key")
  unset "${!SLURM@}" "${!SBATCH@}" "${!SQUEUE@}" "${!SCANCEL@}"
  export SLURM_CONF=$home/slurm.conf
  cat >"$SLURM_CONF" <<EOF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=root
AuthInfo=socket=$home/munge.socket
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0,max_array_tasks=10
MaxArraySize=13
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=8
PartitionName=all Nodes=localhost Default=YES
PartitionName=unlisted Nodes=localhost Hidden=YES
EOF
  # Later versions make control groups unless they are told not to.
  [[ $(slurmd -V) == *\ 2[23].* ]] || echo CgroupPlugin=disabled >"$home/cgroup.conf"
  munged --foreground --force --key-file="$home/munge.key" --socket="$home/munge.socket" \
    --pid-file="$home/munge.pid" --seed-file="$home/munge.seed" &>"$home/munged.log" &
  await munged test -S "$home/munge.socket"
  slurmctld -D -c -i &>"$home/slurmctld.log" &
  await slurmctld grep -qs 'Running as primary' "$home/slurmctld.log"
  slurmd -D -N localhost &>"$home/slurmd.log" &
  await "the node" node_is_idle
}
