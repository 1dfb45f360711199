import asyncio
import json
import logging
from functools import partial
from itertools import repeat
from pathlib import Path

import pytest
from PIL import Image

from bot.cli import main
from bot.monitoring.logs import Redacting
from bot.settings import load_settings
from engine.building.play import opening
from engine.cards import format_cards
from engine.deals import deal_from_code
from engine.games import FREECELL, KLONDIKE
from engine.records import Record
from render.table import Frame, draw_table
from tests.support.rigged import KLONDIKE_DEAD
from tests.support.samples import LOSSES, WINS
from tests.support.winning import request_of

WIN = WINS[0].fields()
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


@pytest.fixture
def cli(capsys, monkeypatch):
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)

    def run(*arguments):
        return main(arguments), *capsys.readouterr()

    return run


def records(*lines, encoding="utf-8"):
    text = "\r\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    Path("games.jsonl").write_bytes(text.encode(encoding))
    return "games.jsonl"


def reports(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_replay_reports_each_record_and_a_bad_one_by_line(cli, encoding):
    dead = WIN | {"deck": format_cards(KLONDIKE_DEAD.deck), "moves": "d"}
    lines = [
        WIN,
        "",
        "  {oops",
        WIN | {"moves": "d w>w d"},
        WIN | {"moves": "d"},
        dead,
        "[" * 99_000,
        "x" * 200_000,
    ]
    status, output, _ = cli("replay", records(*lines, encoding=encoding))
    won, broken, illegal, playing, stuck, nested, long = reports(output)
    assert status == 1
    assert won == {"game": "klondike", "result": "won", "moves": len(WINS[0].moves), "legal": []}
    assert broken["error"].startswith("line 3: not JSON")
    assert (illegal["result"], illegal["moves"]) == ("illegal", 1)
    assert illegal["error"].startswith("line 4: move 2 (w>w)")
    assert playing["result"] == "playing"
    assert stuck == {"game": "klondike", "result": "stuck", "moves": 1, "legal": ["d"]}
    assert nested["result"] == "invalid"
    assert "100,000 characters at most" in long["error"]


def test_replay_draws_each_table(cli):
    assert cli("replay", records(WIN, WIN | {"moves": ""}), "--image", "t.png")[0] == 0
    dealt = draw_table(Frame(WINS[0].rules, opening(WINS[0].rules, WINS[0].deck)))
    won, unplayed = (Image.open(name).convert("RGB") for name in ("t.png", "t-2.png"))
    assert unplayed.tobytes() == dealt.convert("RGB").tobytes() != won.tobytes()


def test_records_that_share_a_line_get_a_picture_each(cli):
    assert cli("replay", records([WIN] * 3), "--image", "t.png")[0] == 0
    assert sorted(map(str, Path().glob("*.png"))) == ["t-1-2.png", "t-1-3.png", "t.png"]


def test_a_short_solve_wins_in_fewer_moves(cli, monkeypatch):
    def counted_budget(*_):
        return partial(next, repeat(True, 100), False)

    monkeypatch.setattr("bot.cli.records.budget_of", counted_budget)
    start = Record(KLONDIKE[3], deal_from_code(KLONDIKE[3], "b").deck).fields()
    [plain], [short] = (
        reports(cli("solve", records(start), *flag)[1]) for flag in ([], ["--short"])
    )
    assert len(short["moves"].split()) < len(plain["moves"].split())
    assert reports(cli("replay", records(start | short))[1])[0]["result"] == "won"


def test_solve_gives_the_moves_that_win_from_there(cli):
    status, output, _ = cli(
        "solve", records(WIN | {"moves": "d"}, LOSSES[0].fields()), "--seconds", "20"
    )
    winnable, lost = reports(output)
    assert (status, lost) == (
        0,
        {"game": LOSSES[0].rules.game, "verdict": "unwinnable", "moves": ""},
    )
    assert (
        reports(cli("replay", records(WIN | {"moves": f"d {winnable['moves']}"}))[1])[0]["result"]
        == "won"
    )


@pytest.mark.parametrize("encoding", [*ENCODINGS, "cp1252"])
def test_a_dotenv_reads_the_same_however_it_was_saved(encoding):
    lines = [" DISCORD_TOKEN = “abc.def” ", "", "# note", r'database_url="C:\temp\new.db"']
    text = "\r\n".join([*lines, "SHARD_COUNT=", "OTHER='two\r\nlines'", r"CONTACT=Zoë \o/"])
    Path(".env").write_bytes(text.encode(encoding))
    settings = load_settings()
    assert settings.contact == r"Zoë \o/"
    assert (settings.require_token(), settings.database_url, settings.shard_count) == (
        "abc.def",
        r"C:\temp\new.db",
        None,
    )


def test_check_prints_the_settings_in_force_with_secrets_masked(cli, monkeypatch):
    Path(".env").write_text(
        "DISCORD_TOKEN=abc.def\nSHARD_COUNT=2\nDATABASE_URL=postgresql://me:p%40ss@db/x"
    )
    monkeypatch.setenv("SHARD_COUNT", "4")
    status, output, _ = cli("check")
    assert status == 0
    assert "SHARD_COUNT=4" in output
    assert "DATABASE_URL=postgresql://me:***@db/x" in output
    assert "abc" not in output


@pytest.mark.parametrize(
    ("command", "dotenv", "advice"),
    [
        ("run", "DISCORD_TOKEN=", "DISCORD_TOKEN is not set"),
        ("run", "DISCORD_TOKEN=two words", "DISCORD_TOKEN: holds a space"),
        ("run", "DATABASE_URL=no/such/folder.db", "a writable folder"),
        ("check", "DATABASE_URL=no/such/folder.db", "a writable folder"),
        (
            "check",
            "DATABASE_URL=mysql://me:secret@db",
            "DATABASE_URL: must be a SQLite file's path",
        ),
        *(
            ("check", f"DATABASE_URL=postgresql://me:{start}{sign}secret@db/x", "Percent-encode")
            for start in ("secret", "12")
            for sign in "#@/?["
        ),
        ("check", "DISCORD_API_URL=localhost:80", "must be an address that starts with http://"),
        ("check", "WEB_URL=http://a\nWEB_PORT=81\nMETRICS_PORT=81", "must differ"),
        ("check", "SHARD_IDS=0,1", "SHARD_IDS needs a SHARD_COUNT"),
        ("check", "METRICS_PORT=many", "METRICS_PORT: Input should be a valid integer"),
        ("check", "secret", "Line 2 of .env"),
        ("check", "\n# Note\n\nDATABASE_URL='secret\nA=1", "Line 5 of .env"),
        ("check", "PRIVACY_POLICY_URL=example.org", "PRIVACY_POLICY_URL: must be an address"),
        ("check", f"CONTACT={'x' * 201}", "at most 200"),
        ("export", "", "There is no database at solitaire.db"),
        ("replay missing.jsonl", "", "Can't read missing.jsonl"),
    ],
)
def test_a_hosts_mistake_is_one_line_and_a_failure(cli, command, dotenv, advice):
    Path(".env").write_text(f"DISCORD_TOKEN=secret\n{dotenv}")
    status, _, errors = cli(*command.split())
    assert status == 1
    assert advice in errors
    assert errors.count("\n") == 1
    assert "secret" not in errors


async def test_a_backup_of_a_live_database_restores_and_exports(world, cli, monkeypatch):
    table, line = await world.deal(world.ann, KLONDIKE[3])
    await table.play(line[:4])
    await table.press("Undo")
    assert (await asyncio.to_thread(cli, "backup", "copy.db"))[0] == 0
    assert "exists already" in (await asyncio.to_thread(cli, "backup", "copy.db"))[2]
    await table.play(line[3:6])

    monkeypatch.setenv("DATABASE_URL", "copy.db")
    [exported] = reports((await asyncio.to_thread(cli, "export"))[1])
    assert exported == WIN | {"moves": " ".join(map(str, line[:3]))}
    world.url = "copy.db"
    await world.restart()
    resumed = await world.slash(world.ann, "resume")
    await resumed.play(line[3:5])
    assert "6 moves" in resumed.text


async def test_copy_db_moves_an_install_to_postgres(world, cli, postgres_url):
    table = await world.slash(world.ann, "new")
    await table.press("Draw")
    assert "Copied and verified" in (await asyncio.to_thread(cli, "copy-db", postgres_url))[1]
    world.url = postgres_url
    await world.restart()
    assert "Undid the draw" in (await table.press("Undo")).text


def test_logs_hold_no_token_or_password():
    message = "abc.def at postgres://me:hunter2@db?password=hunter3 for /webhooks/12/aW50ZXJh/x"
    line = Redacting("abc.def").format(logging.makeLogRecord({"msg": message}))
    assert line.endswith("*** at postgres://me:***@db?password=*** for /webhooks/12/***/x")


async def test_all_that_is_exported_replays_though_members_have_had_lessons(
    world, cli, monkeypatch
):
    await world.deal(world.ann, KLONDIKE[1])
    await world.services.lessons.begin(request_of(world, world.ann), KLONDIKE[1])
    await world.services.lessons.begin(request_of(world, world.bob), FREECELL)
    monkeypatch.setenv("DATABASE_URL", world.url)
    status, exported, _ = await asyncio.to_thread(cli, "export")
    assert status == 0
    Path("games.jsonl").write_text(exported)
    status, replayed, _ = cli("replay", "games.jsonl")
    assert (status, [each["game"] for each in reports(replayed)]) == (0, ["klondike", "freecell"])
