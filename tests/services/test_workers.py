import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

import pytest
from django.utils import translation

from tests.live import chores
from tournaments.engine.wording.messages import Conflict, Refusal
from tournaments.presenters.text import say
from tournaments.services.workers import Busy, TooSlow, Visit, Workers, run_apart, visit

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It looks at processes through /proc.")


@pytest.fixture
def lone_worker():
    """One process and no queue."""
    ours = Visit(Workers(processes=1, queue=0), threading.Event())
    token = visit.set(ours)
    yield ours
    visit.reset(token)
    ours.workers.stop()


@pytest.fixture
def held(lone_worker, tmp_path):
    """Work that goes on until `tmp_path` is removed."""
    with ThreadPoolExecutor() as threads:
        yield threads.submit(copy_context().run, lambda: run_apart(chores.hold, tmp_path, seconds=300))
        shutil.rmtree(tmp_path, ignore_errors=True)


def test_one_other_process_is_kept_for_the_work(lone_worker):
    first = run_apart(os.getpid)
    assert run_apart(os.getpid) == first != os.getpid()


@on_linux
def test_the_work_has_a_low_priority():
    assert run_apart(os.nice, 0) == min(19, os.nice(0) + 10)


def test_the_active_language_holds_there():
    with translation.override("de"):
        assert run_apart(chores.word_for_standings) == translation.gettext("Standings") != "Standings"
    assert run_apart(chores.word_for_standings) == "Standings"


def test_a_refusal_keeps_its_kind_and_can_be_translated():
    with pytest.raises(Conflict, match="100% of Standings") as refusal:
        run_apart(chores.refuse)
    with translation.override("de"):
        assert say(refusal.value.message) == f"100% of {translation.gettext('Standings')}"


@on_linux
def test_the_deadline_ends_the_process_and_the_next_work_is_done(lone_worker, tmp_path):
    worker = run_apart(os.getpid)
    with pytest.raises(TooSlow, match=r"after 0\.2 seconds"):
        run_apart(chores.hold, tmp_path, seconds=0.2)
    assert not chores.is_running(worker)
    assert run_apart(abs, -1) == 1


def test_a_crash_is_a_refusal_and_the_next_work_is_done(lone_worker):
    with pytest.raises(Refusal, match="too much for the server"):
        run_apart(os._exit, 1)
    assert run_apart(abs, -1) == 1


def test_a_full_queue_is_refused_while_the_work_goes_on(held, tmp_path):
    chores.holder(tmp_path)
    with pytest.raises(Busy):
        run_apart(abs, -1)
    assert not held.done()
    shutil.rmtree(tmp_path)
    held.result()
    assert run_apart(abs, -1) == 1


@on_linux
def test_work_ends_when_its_visitor_hangs_up(lone_worker, held, tmp_path):
    worker = chores.holder(tmp_path)
    lone_worker.gone.set()
    assert isinstance(held.exception(), Busy)
    chores.wait_for(lambda: not chores.is_running(worker))


@on_linux
def test_a_worker_does_not_outlive_a_killed_server(tmp_path):
    program = (
        "import pathlib, sys, django; django.setup();"
        "from tests.live.chores import hold;"
        "from tournaments.services.workers import run_apart;"
        "run_apart(hold, pathlib.Path(sys.argv[1]), seconds=300)"
    )
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "swissapp.settings"}
    with subprocess.Popen([sys.executable, "-c", program, tmp_path], env=environment) as server:
        try:
            worker = chores.holder(tmp_path)
        finally:
            server.kill()
    chores.wait_for(lambda: not chores.is_running(worker))
