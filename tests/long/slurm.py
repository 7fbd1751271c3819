"""The manual's batch script, on a Slurm of one node that this test starts on the loopback."""

import json
import re
import socket
import subprocess
import time

from harness import ROOT
from long_solves import ffo
from test_mpi import ENVIRONMENT, PROGRAM, MpiTest

CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthType=auth/none
CredType=cred/none
AuthInfo=cred_expire=5
SlurmUser=root
StateSaveLocation={folder}
SlurmdSpoolDir={folder}
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/node.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=1000
PartitionName=all Nodes=ALL Default=YES
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Slurm(MpiTest):
    def setUp(self):
        super().setUp()
        host = socket.gethostname().split(".")[0]
        ports = free_port(), free_port()
        self.write("slurm.conf", CONFIGURATION.format(host=host, ports=ports, folder=self.folder))
        self.environment = ENVIRONMENT | {
            "SLURM_CONF": str(self.folder / "slurm.conf"),
            "PATH": f"{PROGRAM.parent}:{ENVIRONMENT['PATH']}",
        }
        for name in ["slurmctld", "slurmd"]:
            log = self.enterContext((self.folder / f"{name}.log").open("w"))
            daemon = subprocess.Popen([name, "-D"], env=self.environment, stdout=log, stderr=log)
            self.addCleanup(daemon.wait)
            self.addCleanup(daemon.terminate)
        self.until(lambda: "idle" in self.slurm("sinfo").stdout)
        self.addCleanup(self.slurm, "scancel", "--partition=all")

    def slurm(self, *command):
        options = {"cwd": self.folder, "env": self.environment, "capture_output": True}
        return subprocess.run(command, **options, text=True, check=False)

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            if time.monotonic() > deadline:
                logs = [*self.folder.glob("*.log"), *self.folder.glob("*.out")]
                self.fail("".join(log.read_text()[-2000:] for log in logs))
            time.sleep(0.2)

    def answers(self):
        lines = (self.folder / "hard.jsonl").read_text().splitlines()
        return [json.loads(line).get("status", "bad") for line in lines]

    def test_the_script_is_requeued_despite_a_bad_line_and_finishes(self):
        manual = (ROOT / "docs" / "long-solves.md").read_text()
        self.write("job", re.search(r"(?s)#!/bin/bash.*?(?=```)", manual)[0])
        self.write("hard.obf", f"f5pa\n{ffo(50)}\n")
        small = ["--nodes=1", "--ntasks-per-node=2", "--cpus-per-task=1"]
        job = self.slurm("sbatch", "--parsable", *small, "job").stdout.strip()

        def shows(text):
            return text in self.slurm("scontrol", "show", "job", job).stdout

        self.until(lambda: '"jobs":0' not in self.status_now())
        self.slurm("scancel", "--batch", "--signal=USR1", job)
        self.until(lambda: shows("Restarts=1") and shows("JobState=PENDING"))
        self.assertEqual(self.answers(), ["bad", "stopped"])
        self.until(lambda: shows("ExitCode=2:0"))
        self.assertEqual(self.answers(), ["bad", "exact"])
        self.assertEqual(self.query("SELECT lower FROM records", name="hard.db"), [(10,)])
        workers = self.query("SELECT count(DISTINCT worker) FROM jobs", name="hard.db")
        self.assertEqual(workers, [(2,)])

        apart = self.slurm("srun", "--mpi=none", "-n2", "outflank-mpi", "solve", "hard.obf")
        self.assertNotEqual(apart.returncode, 0)
        self.assertEqual(apart.stdout, "")

    def status_now(self):
        return self.slurm("outflank", "proofs", "status", "hard.db", "--json").stdout or '"jobs":0'
