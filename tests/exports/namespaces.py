"""A network of Linux namespaces, which ends with the test."""

import os
import re
import shlex
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml

FRR = Path("/usr/lib/frr")
SANDBOX = ["unshare", "--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
PATIENCE_S = 180
DONE = "--- status"

needs_namespaces = pytest.mark.skipif(
    os.geteuid() != 0
    or not ((FRR / "bgpd").exists() and shutil.which("ping") and shutil.which("unshare"))
    or subprocess.run([*SANDBOX, "true"], capture_output=True).returncode != 0,
    reason="needs FRR, ping, and root's right to make namespaces",
)


@contextmanager
def lab(folder):
    """Its shell is the first process of a PID namespace, so everything that it starts ends with it."""
    environment = os.environ | {"PATH": os.environ["PATH"] + ":/usr/sbin:/sbin"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*SANDBOX, "bash"], text=True, cwd=folder, env=environment, **pipes) as shell:
        try:
            yield Lab(shell, folder)
        finally:
            shell.kill()


class Lab:
    def __init__(self, shell, folder):
        self.shell, self.folder = shell, folder
        self.run("mount -t tmpfs none /run; mount -t tmpfs none /var/tmp")

    def run(self, script, device=None):
        (self.folder / "script").write_text(script)
        inside = f"ip netns exec {device}" if device else ""
        print(f"{inside} bash -e script </dev/null; echo {DONE} $?", file=self.shell.stdin, flush=True)
        output = ""
        while not (line := self.shell.stdout.readline()).startswith(DONE):
            assert line, output
            output += line
        assert line.split()[-1] == "0", f"{device}: {script}\n{output}"
        return output

    def wire(self, links):
        """Each link is two pairs of a device and its port."""
        devices = sorted({device for link in links for device, _ in link})
        lines = [f"netns add {device}" for device in devices]
        lines += [f"link add {p} netns {a} type veth peer name {q} netns {b}" for (a, p), (b, q) in links]
        self.run("ip -batch - <<END\n" + "\n".join(lines) + "\nEND")
        self.run("\n".join(f"ip -n {device} link set lo up" for device in devices))

    def start_frr(self, device, config, commands):
        """The kernel may lack VRFs, so each is a namespace, which zebra takes in place of the commands that make one."""
        (self.folder / f"{device}.conf").write_text(config)
        vrfs = re.findall(r"^vrf (\S+)\n vni (\d+)", config, re.MULTILINE)
        script = [command for command in commands if not any(vrf in command or vni in command for vrf, vni in vrfs)]
        if vrfs:
            script.append("mount -t tmpfs none /run/netns")
        for vrf, vni in vrfs:
            (tunnel,) = (command for command in commands if "type vxlan" in command and vni in command)
            script += [
                f"ip netns add {vrf}; ip netns exec {vrf} sysctl -w net.ipv4.ip_forward=1",
                tunnel.replace(f"master br{vni} ", "").replace(" up ", " "),
                f"ip link set vni{vni} netns {vrf}; ip -n {vrf} link set lo up",
                f"ip -n {vrf} link add br{vni} up type bridge; ip -n {vrf} link set vni{vni} master br{vni} up",
            ]
            for port in re.findall(rf"^interface (\S+) vrf {vrf}$", config, re.MULTILINE):
                script.append(f"ip link set {port} netns {vrf}; ip -n {vrf} link set {port} up")
        home = f"/run/frr/{device}"
        script.append(f"install -d -o frr -g frr /run/frr {home}")
        for daemon in ["zebra" + " --vrfwnetns" * bool(vrfs), "bgpd"] + ["staticd"] * ("\nip route" in config):
            paths = f"-i {home}/{daemon.split()[0]}.pid -z {home}/zserv --vty_socket {home}"
            script.append(f"{FRR}/{daemon} -d -P 0 -f /dev/null {paths} >/dev/null 2>&1")
        script.append(f"vtysh --vty_socket {home} -f {device}.conf")
        complaints = re.findall(r"^(?:%|line \d+).*", self.run("\n".join(script), device), re.MULTILINE)
        assert not complaints

    def apply_netplan(self, device, text, ports):
        """Does to some ports what netplan's renderer would."""
        lines = []
        for name, port in yaml.safe_load(text)["network"]["ethernets"].items():
            if name not in ports:
                continue
            lines.append(f"link set {name} mtu {port['mtu']} up")
            lines += [f"address add {address} dev {name}" for address in port["addresses"]]
            for route in port["routes"]:
                rest = " ".join(f"{key} {value}" for key, value in route.items() if key != "to")
                lines.append(f"route add {route['to']} {rest} dev {name}")
            lines += [
                f"rule add from {r['from']} table {r['table']} pref {r['priority']}" for r in port["routing-policy"]
            ]
        # A strict filter drops whatever comes or goes by the wrong NIC.
        self.run("sysctl -w net.ipv4.conf.all.rp_filter=1; ip -batch - <<END\n" + "\n".join(lines) + "\nEND", device)

    def answered(self, pairs, size=56):
        """Those pairs of (device, address) in which the second answers the first's ping."""
        lines = []
        for index, ((device, source), (_, target)) in enumerate(pairs):
            ping = f"ping -c1 -W2 -Mdo -s{size} -I {source} {target} >/dev/null 2>&1 && echo {index}"
            lines.append(f"nsenter --net=/run/netns/{device} sh -c {shlex.quote(ping)} &")
        return {pairs[int(index)] for index in self.run("\n".join(lines) + "\nwait").split()}

    def wait_for_pings(self, pairs, size=56):
        waiting = list(pairs)

        def all_answer():
            # One pair is tried until routes begin to arrive.
            if self.answered(waiting[-1:], size):
                answered = self.answered(waiting, size)
                waiting[:] = [pair for pair in waiting if pair not in answered]
            return not waiting

        assert eventually(all_answer), f"{len(waiting)} of {len(pairs)} are unanswered: {waiting[:5]}"

    def forwarded(self, device):
        names, values = (line.split() for line in self.run("grep ^Ip: /proc/net/snmp", device).splitlines())
        return int(values[names.index("ForwDatagrams")])

    def unplug(self, device):
        self.run("ip link set group default down", device)


def eventually(is_so):
    deadline = time.monotonic() + PATIENCE_S
    while not is_so():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.5)
    return True
