"""Every example on the reference page runs."""

import re

from support.solids import cube, obj_text


def test_every_example_evaluates_without_complaint(vecscope):
    page = vecscope("reference").out
    rows = [
        row for table in page.split("\n## ") if "| example |" in table for row in re.findall(r"^\| `.*", table, re.M)
    ]
    examples = [re.search(r"\| `([^`]+)`(?: → `[^`]+`)? \|$", row)[1] for row in rows]
    assert len(examples) > 100

    vecscope.write("points.csv", "x,y,z\n1,2,3\n4,5,6\n")
    vecscope.write("cube.obj", obj_text(*cube()))
    report = vecscope.report("".join(f"e{index} = {example}\n" for index, example in enumerate(examples)))
    assert report["diagnostics"] == []
    assert [example for index, example in enumerate(examples) if report["values"][f"e{index}"] is None] == []
