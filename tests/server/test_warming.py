"""Getting ready after an install: the order of the work, and what goes on meanwhile. No kernel is compiled here."""

import asyncio
import queue
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.harness import PATIENCE, TOKENS, eventually, seed_table
from tilesleuth import code777, davinci
from tilesleuth.games import GAMES
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.study.readiness import Readiness
from tilesleuth.server.workers.loading import Loading
from tilesleuth.server.workers.warming import Warming, built_in_needs

SOLVER, DAVINCI_MASTER = GAMES["davinci"].loaders["master"]
(CODE777_MASTER,) = GAMES["code777"].loaders["master"]
SEAT = {"authorization": f"Bearer {TOKENS[0]}"}


class HeldLoading(Loading):
    """Its cache starts with ``cached``, and each compile lasts until the test ends it."""

    def __init__(self, cached=()):
        super().__init__()
        self.cached, self.started, self.broken = set(cached), queue.Queue(), set()

    async def load(self, loader, may_compile):
        if loader in self.broken:
            raise OSError
        assert loader in self.cached or not may_compile
        return loader in self.cached

    async def compile_elsewhere(self, loader):
        done, loop = asyncio.Event(), asyncio.get_running_loop()
        self.started.put((loader, lambda: loop.call_soon_threadsafe(done.set)))
        await done.wait()
        self.cached.add(loader)

    def begins(self, loader):
        """Check what is compiled next. Returns a function that ends it."""
        started, finish = self.started.get(timeout=PATIENCE)
        assert started is loader
        return finish


@pytest.fixture
def loading():
    return HeldLoading()


@pytest.fixture
def cold(serve, loading):
    return lambda: serve(warming=Warming(built_in_needs(), loading))


def wait_for(server, game, need):
    async def begin():
        task = asyncio.create_task(server.services.warming.ready(game, need))
        await asyncio.sleep(0)
        return task

    return server.inside(begin())


def test_the_cheap_things_come_first_and_each_is_announced(cold, loading):
    warming, changes = cold().services.warming, queue.Queue()
    needs = [("davinci", "odds"), ("davinci", "baseline"), ("code777", "master"), ("davinci", "master")]
    warming.on_change(lambda: 1 / 0)
    warming.on_change(lambda: changes.put([need for need in needs if warming.is_ready(*need)]))
    assert not any(warming.is_ready(*need) for need in needs)
    for loader, count in (SOLVER, 2), (CODE777_MASTER, 3), (DAVINCI_MASTER, 4):
        loading.begins(loader)()
        assert changes.get(timeout=PATIENCE) == needs[:count]


@pytest.mark.slow
def test_a_full_cache_needs_no_compiler_and_a_failure_stops_nothing_else(serve, caplog):
    loading = HeldLoading(loader for loaders in built_in_needs().values() for loader in loaders)
    loading.broken.add(CODE777_MASTER)
    server = serve(warming=Warming(built_in_needs(), loading))
    for game in GAMES:
        server.inside(server.services.warming.ready(game, "master"))
    assert loading.started.empty()
    assert "code777.bots.master failed" in caplog.text


def test_a_waiting_table_goes_before_what_nobody_waits_for(cold, loading):
    server = cold()
    loading.begins(SOLVER)
    hard = server.client(**server.create(game="code777", bots=["hard"], start=True))
    loading.begins(CODE777_MASTER)()
    hard.until(lambda state: state["position"]["waiting"] == [0])
    assert not server.services.warming.is_ready("davinci", "odds")
    loading.begins(SOLVER)


def test_those_who_wait_are_served_in_order_and_one_who_leaves_loses_the_place(cold, loading):
    server = cold()
    finish = loading.begins(SOLVER)
    first, second = wait_for(server, "davinci", "master"), wait_for(server, "code777", "master")
    finish()
    loading.begins(DAVINCI_MASTER)
    first.get_loop().call_soon_threadsafe(first.cancel)
    loading.begins(CODE777_MASTER)()
    eventually(second.done)
    loading.begins(DAVINCI_MASTER)


def test_what_needs_no_kernel_goes_on_while_the_rest_waits_outside_the_queues(cold, loading, database):
    game = davinci.Game(seed=1, first=0)
    seed_table(database, game, people=1)
    seed_table(database, code777.Game(2, seed=1), people=1, code="OTHERS")
    server = cold()
    http, warming, notes = server.http, server.services.warming, {"record": game.record(0)}
    finish = loading.begins(SOLVER)
    medium = server.client(**server.create(bots=["medium"], rules="opening=chosen", start=True))
    if medium.state["legal"]:
        assert medium.move(medium.state["legal"][0]) == "ok"
    eventually(lambda: len(warming._waiters) == 1)
    with ThreadPoolExecutor(5) as threads:
        try:
            answers = [
                threads.submit(
                    http.get, "/api/tables/SEEDED/coach?hint=true", headers=SEAT, timeout=PATIENCE
                ),
                threads.submit(http.post, "/api/study/review", json=notes, timeout=PATIENCE),
                threads.submit(http.post, "/api/study/companion", json=notes, timeout=PATIENCE),
                threads.submit(http.get, "/api/puzzles/davincicode/easy/1", timeout=PATIENCE),
            ]
            eventually(lambda: len(warming._waiters) == 1 + len(answers))
            assert not any(queue.waiting for queue in server.services.threads.queues.values())
            assert not server.services.workers.turns.waiting + server.services.workers.turns.running

            for game, bot in ("davinci", "easy"), ("code777", "easy"), ("code777", "medium"):
                rules = "target=1" if game == "code777" else "standard"
                server.client(**server.create(game=game, rules=rules, bots=[bot], start=True)).finish()
            for response in (
                http.get("/api/tables/OTHERS/coach", headers=SEAT),
                http.get("/api/puzzles/code777/easy/1"),
                http.post("/api/study/companion", json={"record": code777.Game(2, seed=1).record(0)}),
            ):
                assert response.status_code == 200
            assert http.post("/api/study/review", json={"record": "hello"}).status_code == 422
            assert not any(answer.done() for answer in answers)
        finally:
            loading.cached |= {loader for kind in GAMES.values() for loader in kind.loaders["analysis"]}
            finish()
        assert [answer.result().status_code for answer in answers] == [200] * len(answers)
    medium.finish()


def test_a_stop_answers_the_requests_that_wait(cold, loading):
    server = cold()
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(server.http.get, "/api/puzzles/davinci/daily", timeout=PATIENCE)
        eventually(lambda: server.services.warming._waiters)
        server._server.should_exit = True
        assert (answer.result().status_code, answer.result().json()["error"]["code"]) == (503, "busy")


def test_only_so_many_requests_may_wait():
    async def check():
        readiness = Readiness(Warming(built_in_needs()), 1)
        for _ in range(2):  # The second round finds the place free again.
            first = asyncio.create_task(readiness.wait_for("davinci", "odds"))
            await asyncio.sleep(0)
            await readiness.wait_for("code777", "odds")
            with pytest.raises(RefusalError, match="getting ready"):
                await readiness.wait_for("davinci", "odds")
            assert first.cancel()
            await asyncio.wait([first])

    asyncio.run(check())
