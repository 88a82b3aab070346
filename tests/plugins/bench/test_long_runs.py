"""Real processes: interrupted, killed, and spread over a Dask cluster on loopback."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="sends signals and reads /proc")


@pytest.fixture
def start(tmp_path):
    """Start `python -m ...`, held up until the file `slow` is removed, and end it afterwards."""
    (tmp_path / "slow").touch()
    environment = {**os.environ, "BENCH_TEST_FOLDER": str(tmp_path)}
    with ExitStack() as stack:

        def run(*arguments):
            command = [sys.executable, "-m", *map(str, arguments)]
            process = stack.enter_context(
                subprocess.Popen(
                    command,
                    env=environment,
                    stdout=subprocess.PIPE,
                    stderr=stack.enter_context((tmp_path / "remarks").open("a")),
                    preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                )
            )
            stack.callback(process.kill)
            return process

        yield run


def players(folder):
    return [int(path.stem) for path in folder.glob("*.pid")]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "crash"])
def test_goes_on_where_it_was_stopped(bench, start, plugin, tmp_path, home, wait_for, ending):
    run = ("--level", "beginner", "--games", 3000, "--plugin", plugin, "--tiers", "single,first")
    saves = home.parent / "state" / "sweepctl" / "bench"
    process = start("sweepctl", "bench", *run, "--jobs", 2)
    wait_for(lambda: list(saves.glob("*.json")))
    process.send_signal(ending)
    assert process.wait(60) == (130 if ending == signal.SIGINT else -ending)
    wait_for(lambda: not any(map(is_running, players(tmp_path))))

    resumed = bench(*run)
    assert "Going on after" in bench.remarks
    assert not list(saves.glob("*.json"))
    assert resumed == bench(*run)
    assert "Going on" not in bench.remarks


def test_a_cluster_gives_the_same_result_though_a_worker_dies(
    bench, start, plugin, tmp_path, wait_for
):
    pytest.importorskip("distributed")
    run = ("--level", "beginner", "--games", 2000, "--plugin", plugin, "--tiers", "single,first")
    expected = bench(*run)
    found = tmp_path / "scheduler.json"
    loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    start("dask", "scheduler", *loopback, "--port", 0, "--scheduler-file", found)
    wait_for(lambda: found.exists() and found.read_text().rstrip().endswith("}"))
    address = json.loads(found.read_text())["address"]

    client = start("sweepctl", "bench", *run, "--json", "--scheduler", address)
    wait_for(lambda: "Waiting for a worker" in (tmp_path / "remarks").read_text())
    plugin.unlink()  # as on another machine: the workers have only what they are sent
    workers = [
        start("dask", "worker", address, *loopback, "--nthreads", 1, "--no-nanny") for _ in range(2)
    ]
    wait_for(lambda: {worker.pid for worker in workers} <= set(players(tmp_path)))
    assert client.poll() is None
    workers[0].kill()
    (tmp_path / "slow").unlink()

    figures = json.loads(client.communicate(timeout=120)[0])
    assert {key: figures[key] for key in expected} == expected
