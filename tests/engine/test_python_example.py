import re
from pathlib import Path

DOC = Path(__file__).parents[2] / "docs" / "rules.md"


def test_the_manuals_example_prints_what_the_manual_says(capsys):
    code, printed = re.search(
        r"```python\n(.*?)```\s*```text\n(.*?)```", DOC.read_text(), re.S
    ).groups()
    exec(code, {})
    assert capsys.readouterr().out == printed
