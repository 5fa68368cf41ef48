"""``tilesleuth players``, beside a running server."""

from tests.server.harness import code_of, on_both_databases, sql


@on_both_databases
def test_a_host_renames_and_bans_while_the_server_runs(run, serve, database):
    server = serve(heartbeat=0.05)
    rude, ann = server.player("100% rude"), server.player("Ann")
    code, inbox = rude.beats(ann), rude.inbox()

    def players(*arguments):
        return run("players", *arguments, "--database", database)

    assert [line.split()[0] for line in players("list", "%").out.splitlines()] == [rude.id]
    assert players("rename", f"https://tiles.example/p/{rude.id}", "Kind").status == 0
    inbox.until(lambda state: state["name"] == "Kind")
    assert [one["name"] for one in ann.get("games")["games"][0]["players"]] == ["Kind", "Ann"]
    assert server.record(code=code).names == ("Kind", "Ann")
    assert "rude" not in str(sql(database, "SELECT * FROM tables"))
    assert players("ban", rude.id).status == 0
    assert (
        inbox.refusal()
        == rude.client(code).refusal()
        == code_of(rude.request("GET", "/players/me"))
        == "banned"
    )
    assert code_of(ann.request("GET", f"/players/{rude.id}")) == "no_profile"
    assert players("unban", rude.id).status == 0
    assert rude.rating()["games"] == 1

    sql(database, f"UPDATE ratings SET mean = 3000 WHERE player = '{rude.id}'")
    assert [players("rerate", *flags).status for flags in (["--check"], [], ["--check"])] == [1, 0, 0]
    assert "no player has the id" in players("ban", "nobody").err
    assert "at most 24 characters" in players("rename", ann.id, "x" * 25).err


def test_a_missing_database_is_not_made(run, tmp_path):
    assert "there is no database at" in run("players", "list", "--database", str(tmp_path / "none")).err
    assert not (tmp_path / "none").exists()
