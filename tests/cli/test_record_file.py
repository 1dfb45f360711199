"""However records are laid out and saved, the same ones are read."""

import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cli.record_file import MAX_RECORD_LENGTH, split_records
from bot.errors import HostError
from bot.textfile import MAX_FILE_MB, read_text
from engine.records import parse_record

LAYOUTS = {
    "lines": lambda records: "\n".join(map(json.dumps, records)),
    "indented": lambda records: "\n".join(json.dumps(record, indent=2) for record in records),
    "array": json.dumps,
    "indented array": lambda records: json.dumps(records, indent="\t"),
}
FILE = Path("games.json")


def split(text):
    FILE.write_text(text)
    return list(split_records(FILE))


@pytest.mark.parametrize("layout", LAYOUTS)
@given(st.lists(st.dictionaries(st.text('{}[],"\n\\a'), st.text('{}[],"\n\\a')), max_size=4))
def test_each_layout_gives_back_its_records(layout, records):
    assert [json.loads(text) for _, text in split(LAYOUTS[layout](records))] == records


@pytest.mark.parametrize(
    ("layout", "lines"),
    [
        ("lines", [1, 2, 3]),
        ("indented", [1, 4, 7]),
        ("array", [1, 1, 1]),
        ("indented array", [2, 5, 8]),
    ],
)
@pytest.mark.parametrize("damage", ['"b', "oops", f'"{"x" * 5 * MAX_RECORD_LENGTH}"'], ids=len)
def test_a_broken_or_huge_record_spoils_no_other(layout, lines, damage):
    text = LAYOUTS[layout]([{"n": 1}, {"n": "b"}, {"n": 3}]).replace('"b"', damage)
    numbers, (first, _, last) = zip(*split(text), strict=True)
    assert (list(numbers), json.loads(first), json.loads(last)) == (lines, {"n": 1}, {"n": 3})


def test_a_one_line_array_may_be_far_longer_than_a_record():
    records = [{"n": n, "note": "x" * 997} for n in range(700)]
    assert [json.loads(text) for _, text in split(json.dumps(records))] == records


def test_an_array_that_was_cut_short_is_not_taken_for_whole():
    with pytest.raises(HostError, match="cut short"):
        split('[{"n": 1},\n')


def test_a_mistake_in_an_indented_record_is_placed():
    with pytest.raises(ValueError, match="column 3 of the record's line 3"):
        parse_record('{\n  "game": "freecell"\n  "number": 1\n}')


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
def test_an_accent_far_into_a_file_reads(encoding):
    FILE.write_bytes(("plain text\r\n" * 30_000 + "“José”\rend").encode(encoding))
    assert read_text(FILE).split("\n")[-3:] == ["plain text", '"José"', "end"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_short_file_may_end_in_the_mark_that_dos_leaves(encoding):
    FILE.write_bytes("DISCORD_TOKEN=“abc.def”\r\n\x1a".encode(encoding))
    assert read_text(FILE).split("\n") == ['DISCORD_TOKEN="abc.def"', ""]


def test_a_pipe_reads():
    out, into = os.pipe()
    os.write(into, b'{"n": 1}\n')
    os.close(into)
    assert list(split_records(Path(f"/dev/fd/{out}"))) == [(1, '{"n": 1}')]
    os.close(out)


def test_a_file_past_the_limit_is_refused_before_any_record():
    FILE.write_text('{"n": 1}\n')
    os.truncate(FILE, MAX_FILE_MB * 2**20 + 1)
    with pytest.raises(HostError, match="over the limit of 64 MB"):
        next(split_records(FILE))
