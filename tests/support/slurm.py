"""A real Slurm cluster of one node, which nothing outside the test can reach."""

import getpass
import os
import socket
import subprocess
import sys

from support.counting import environment

CONFIGURATION = """\
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={home}/munge.socket,cred_expire=5
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
TmpFS={home}
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=32 RealMemory=32000
PartitionName=all Nodes=localhost Default=yes
"""


def isolate():
    """Runs this script again with a network of its own, and as process 1, whose end ends the
    daemons and jobs too. Returns in that run, or else with the reason why there is none."""
    if os.getpid() == 1 and socket.if_nameindex() == [(1, "lo")]:
        return None
    unshare = ["unshare", "--net", "--uts", "--pid", "--mount-proc", "--kill-child"]
    if os.getuid() != 0:
        unshare += ["--map-current-user", "--keep-caps"]
    trial = subprocess.run([*unshare, "true"], capture_output=True, text=True)
    if trial.returncode:
        return trial.stderr
    os.execvp("unshare", [*unshare, sys.executable, "-B", *sys.argv])


def start_cluster(home):
    """Returns the variables by which Slurm's commands find it. Call isolate() first."""
    socket.sethostname("localhost")
    subprocess.run("ip link set lo up".split(), check=True)
    # Slurm resolves names with AI_ADDRCONFIG, for which 127.0.0.1 alone is no network.
    subprocess.run("ip address add 127.0.0.2/8 dev lo".split(), check=True)
    (home / "slurm.conf").write_text(CONFIGURATION.format(home=home, user=getpass.getuser()))
    (home / "munge.key").write_bytes(os.urandom(128))
    (home / "munge.key").chmod(0o600)
    (home / "spool").mkdir()
    variables = {"SLURM_CONF": str(home / "slurm.conf")}
    munged = ["munged", "--force", f"--socket={home}/munge.socket",
              *(f"--{name}-file={home}/munge.{name}" for name in ("key", "log", "pid", "seed"))]
    for daemon in (munged, ["slurmctld", "-L", home / "slurmctld.log"],
                   ["slurmd", "-L", home / "slurmd.log"]):
        subprocess.run(daemon, env=environment(**variables), check=True)
    return variables
