import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.deals import microsoft_deck
from engine.records import parse_record
from tests.support.samples import WINS

CLEAN = WINS[0].fields()
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text("dwtfcx>0123 AKSH")


@pytest.mark.parametrize("record", WINS, ids=lambda record: record.rules.key)
def test_a_record_survives_being_written_and_read(record):
    assert parse_record(json.dumps(record.fields())) == record


def test_a_record_reads_the_same_as_people_type_it():
    typed = {
        "Game": " Klondike ",
        "draw": "3",
        "deck": CLEAN["deck"].replace("T", "10").lower().replace(" ", ",  "),
        "moves": CLEAN["moves"].upper(),
        "note": ["ignored"],
    }
    assert parse_record(json.dumps(typed)) == WINS[0]


def test_a_freecell_number_stands_for_its_deck():
    assert parse_record('{"game": "freecell", "number": 617}').deck == microsoft_deck(617)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "poker"}, "no such game"),
        ({"draw": 2}, "`draw` is 1 or 3"),
        ({"draw": True}, "whole number"),
        ({"deck": "AS"}, "has 1 cards, but Klondike needs 52"),
        ({"deck": "AS " * 52}, "too many of AS"),
        ({"deck": "1S"}, "'1S' is not a card"),
        ({"moves": "d t1-t2"}, "'t1-t2' is not a move"),
        ({"moves": ["d"]}, "must be a string"),
        ({"game": "freecell", "draw": None, "deck": None, "number": -1}, "from 0 to"),
    ],
)
def test_a_bad_record_names_the_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        parse_record(json.dumps(CLEAN | change))


@settings(max_examples=300)
@given(st.dictionaries(st.sampled_from([*CLEAN, "suits", "number"]), scalars, max_size=2))
def test_any_fields_give_a_record_or_a_value_error(change):
    with suppress(ValueError):
        record = parse_record(json.dumps(CLEAN | change))
        assert sorted(record.deck) == sorted(record.rules.pack)
        assert record.replay().played <= len(record.moves)
