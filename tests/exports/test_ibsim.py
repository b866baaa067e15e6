"""Real OpenSM routes the cable list as a fat tree, and `check` reads what the real tools then print."""

import random
import re

import pytest

import fabricalc

from . import ibsim
from .ibsim import EDR, HDR, HDR_ONE_LANE, SDR, Cable

pytestmark = pytest.mark.skipif(not ibsim.IS_INSTALLED, reason="needs ibsim, OpenSM and infiniband-diags")

TOOLS = ("ibnetdiscover", "ibnetdiscover -p", "iblinkinfo", "iblinkinfo -l", "iblinkinfo --switches-only")
TWO_TIERS = {"servers": 18, "server": "dgx-a100", "fabric": {"switch": "qm8700"}}
THREE_TIERS = {"servers": 24, "server": "dgx-a100", "fabric": {"switch": {"base": "qm8700", "ports": 16}}}


def faults(check):
    (fabric,) = check.fabrics
    return sorted((fault.kind, fault.device, fault.port) for fault in fabric.faults)


def unmanaged(dump):
    return re.sub(r"MF0;[\w-]+:SIM/U1", "Quantum Mellanox Technologies", dump)


def nameless(dump):
    return re.sub(r"[\w-]+ mlx5_\d+", "MT4123 ConnectX6 Mellanox Technologies", unmanaged(dump))


@pytest.mark.parametrize(
    ("scenario", "switch_ports", "rate"),
    [(TWO_TIERS, 40, HDR), (THREE_TIERS, 16, HDR), ({"servers": 63, "server": "dgx-h100"}, 64, SDR)],
)
def test_the_plan_is_a_fat_tree_and_passes(tmp_path, scenario, switch_ports, rate):
    cables = ibsim.cables(scenario, rate)
    with ibsim.simulated(cables, switch_ports, tmp_path) as run:
        dumps = [run(*tool.split()) for tool in TOOLS]
    assert "ftree tables configured on all switches" in (tmp_path / "opensm.log").read_text()
    network = fabricalc.plan(scenario).networks.compute
    for dump in [*dumps, nameless(dumps[0]), nameless(dumps[2])]:
        check = fabricalc.check(dump, scenario)
        assert (check.verdict, check.coverage, faults(check)) == ("pass", "cabling", [])
        (fabric,) = check.fabrics
        assert list(fabric.tier_switches) == [tier.switches for tier in network.tiers]
        assert fabric.host_links + fabric.switch_links == fabric.compared_links == len(cables)


def damage(cables, rng, switch_ports):
    """Plants faults on different cables, and gives what `check` should say."""
    used = {end for cable in cables for end in (cable.lower, cable.upper)}
    switches = sorted({cable.upper[0] for cable in cables})
    ports = [(switch, f"IB1/{port + 1}") for switch in switches for port in range(switch_ports)]
    spare = [port for port in ports if port not in used]
    rng.shuffle(spare)
    chosen = iter(rng.sample(cables, 20))
    planted = []
    for kind in rng.choices(("swapped", "pulled", "slow", "moved", "added"), k=8):
        cable = next(chosen)
        if kind == "swapped":
            other = next(
                other for other in chosen if cable.lower[0] != other.upper[0] and other.lower[0] != cable.upper[0]
            )
            cable.upper, other.upper = other.upper, cable.upper
            planted += [("miswired", *cable.lower), ("miswired", *other.lower)]
        elif kind == "pulled":
            cables.remove(cable)
            planted.append(("missing", *cable.lower))
        elif kind == "slow":
            cable.rate = rng.choice((EDR, HDR_ONE_LANE))
            planted.append(("degraded", *cable.lower))
        elif kind == "moved" and spare and spare[-1][0] != cable.lower[0]:
            cable.upper = spare.pop()
            planted.append(("miswired", *cable.lower))
        elif kind == "added" and len(spare) > 1 and spare[-1][0] != spare[-2][0]:
            cables.append(Cable(*sorted((spare.pop(), spare.pop())), HDR))
            planted.append(("extra", *cables[-1].lower))
    return sorted(planted)


@pytest.mark.parametrize("seed", range(8))
def test_faults_planted_at_random_are_each_named_and_no_others(tmp_path, seed):
    scenario, switch_ports = (THREE_TIERS, 16) if seed % 4 == 0 else (TWO_TIERS, 40)
    cables = ibsim.cables(scenario, HDR)
    planted = damage(cables, random.Random(seed), switch_ports)
    with ibsim.simulated(cables, switch_ports, tmp_path) as run:
        dumps = [run(*tool.split()) for tool in TOOLS]
    for dump in [*dumps, unmanaged(dumps[0]), unmanaged(dumps[2])]:
        check = fabricalc.check(dump, scenario)
        assert (check.verdict, faults(check)) == ("fail", planted)
