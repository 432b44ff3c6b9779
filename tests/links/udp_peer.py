"""A process for the UDP tests. `near` must be run in a network namespace of its own."""

import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT), str(ROOT / "lib")]

from ligretto_desktop.links.udp import UdpLink  # noqa: E402
from tests.links.traffic import drain, packet  # noqa: E402


def meet(link, name):
    """Call out until another answers, and a little longer so that it hears us too."""
    met, last = set(), 1000
    for step in range(1000):
        link.send(memoryview(packet(name.encode())), step * 10)
        met |= {each[:-4].decode() for each in drain(link, step * 10)}
        last = min(last, step + 30) if met else last
        if step == last:
            break
        time.sleep(0.01)
    print(name, "met", *sorted(met), flush=True)


def ip(*commands):
    subprocess.run(["ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)


def on_a_lan(name):
    assert "\n2:" not in subprocess.check_output(["ip", "link"], text=True), "not a new namespace"
    ip("link set lo up")
    lan, private = UdpLink(lan=True), UdpLink()
    assert "network" in lan.trouble
    if name == "near":
        command = ["unshare", "--net", sys.executable, __file__, "far"]
        far = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        far.stdout.readline()
        ip(f"link add near type veth peer name far netns {far.pid}")
        print(file=far.stdin, flush=True)
    else:
        print(flush=True)
        input()
    address = "192.0.2.1" if name == "near" else "192.0.2.2"
    ip(f"addr add {address}/24 dev {name}", f"link set {name} up", f"route add default dev {name}")
    drain(lan)
    private.send(memoryview(packet(b"private")), 0)
    meet(lan, name)
    assert (drain(private), lan.trouble, len(lan._peers)) == ([], "", 1)
    if name == "near":
        print(far.communicate()[0], end="")
        assert far.returncode == 0


if sys.argv[1] == "loopback":
    meet(UdpLink(port=int(sys.argv[2])), sys.argv[3])
else:
    on_a_lan(sys.argv[1])
