"""Tables as people save them give the clean file's result, or a message that names the place."""

import csv

import numpy as np
import pytest

POINTS = [[1.5, -2, 30], [4, 0.25, -6], [7, 8, 9.75]]
CLEAN = "1.5,-2,30\n4,0.25,-6\n7,8,9.75\n"

SAVED = {
    "clean": CLEAN,
    "header": "x,y,z\n" + CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "byte-order mark and header": "\ufeffz,y,x\n30,-2,1.5\n-6,0.25,4\n9.75,8,7\n",
    "CRLF": ("x,y,z\n" + CLEAN).replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned with spaces": "  1.5  -2     30\n  4     0.25  -6\n  7     8      9.75\n",
    "spaces after commas": CLEAN.replace(",", ", "),
    "semicolons": CLEAN.replace(",", ";"),
    "semicolons and decimal commas": "x;y;z\n1,5;-2;30\n4;0,25;-6\n7;8;9,75\n",
    "decimal commas and no header": "1,5;-2;30\n4;0,25;-6\n7;8;9,75\n",
    "tabs and decimal commas": "1,5\t-2\t30\n4\t0,25\t-6\n7\t8\t9,75\n",
    "quoted cells": '"x","y","z"\n"1.5","-2","30"\n"4","0.25","-6"\n"7","8","9.75"\n',
    "quoted decimal commas": 'x,y,z\n"1,5",-2,30\n4,"0,25",-6\n7,8,"9,75"\n',
    "title": "Survey of the north field, 2nd pass\n\nx,y,z\n" + CLEAN,
    "title padded by a spreadsheet": "Survey,,\n,,\nx,y,z\n" + CLEAN,
    "comment": "# x y z\n" + CLEAN,
    "a remark that names the axes": "# x and y\n" + CLEAN,
    "a remark over spaces": "# made by hand\n" + CLEAN.replace(",", " "),
    "a remark with a quote": '# 5" pipes, "old\n' + CLEAN,
    "remarks after the rows": CLEAN.replace(",", " ").replace("\n", " # 7\n"),
    "a header in a comment": "#z,x,y\n30,1.5,-2\n-6,4,0.25\n9.75,7,8\n",
    "units between blanks": "z (m)  x (m)  y (m)\n30 1.5 -2\n-6 4 0.25\n9.75 7 8\n",
    "a row of units": "z,x,y\nm,m,m\n30,1.5,-2\n-6,4,0.25\n9.75,7,8\n",
    "every name like a comment": "id,x,y,z\n#1,1.5,-2,30\n#2,4,0.25,-6\n#3,7,8,9.75\n",
    "row names with no heading": '"x" "y" "z"\n"1" 1.5 -2 30\n"2" 4 0.25 -6\n"3" 7 8 9.75\n',
    "dates and times": "2024-01-05,12:00,1.5,-2,30\n2024-01-06,12:30,4,0.25,-6\n2024-01-07,13:00,7,8,9.75\n",
    "a row of totals": "name,x,y,z\na,1.5,-2,30\nb,4,0.25,-6\nc,7,8,9.75\nTotal,12.5,6.25,33.75\n",
    "a row of means": "name,x,y,z\na,1.5,-2,30\nb,4,0.25,-6\nc,7,8,9.75\nMean:,4.17,2.08,11.25\n",
    "pandas' column numbers": "0,1,2\n1.5,-2.0,30.0\n4.0,0.25,-6.0\n7.0,8.0,9.75\n",
    "indexed headings": "p[0],p[1],p[2]\n" + CLEAN,
    "empty rows": "x,y,z\n\n1.5,-2,30\n,,\n4,0.25,-6\n7,8,9.75\n\n\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "name column": 'name,x,y,z\n"Gate, east",1.5,-2,30\n井,4,0.25,-6\nOak,7,8,9.75\n',
    "name column and no header": "A,1.5,-2,30\nB,4,0.25,-6\nC,7,8,9.75\n",
    "index column": "id,x,y,z\n1,1.5,-2,30\n2,4,0.25,-6\n3,7,8,9.75\n",
    "pandas index": ",x,y,z\n0,1.5,-2,30\n1,4,0.25,-6\n2,7,8,9.75\n",
    "other order and case": "Z,X,Y\n30,1.5,-2\n-6,4,0.25\n9.75,7,8\n",
    "units in the header": "Y (m),X (m),Z (m)\n-2,1.5,30\n0.25,4,-6\n8,7,9.75\n",
    "names in Latin-1": b"name,x,y,z\ncaf\xe9,1.5,-2,30\nB,4,0.25,-6\nC,7,8,9.75\n",
    "spaces and decimal commas": "1,5 -2 30\n4 0,25 -6\n7 8 9,75\n",
    "exponents and signs": "1.5E+00,−2,3e1\n+4,.25,-6.\n7,8,975e-2\n",
}

# Each file, and what its message must mention.
REFUSED = {
    "a word among numbers": ("x,y,z\n1,2,3\n4,five,6\n", ["bad.csv:3", "five"]),
    "an empty cell": ("x,y,z\n1,2,3\n4,,6\n", ["bad.csv:3", "empty"]),
    "a short row": ("1,2,3\n4,5,6\n7,8\n", ["bad.csv:3"]),
    "thousands or decimals": ("x\ty\n1,234\t5\n6\t7,890\n", ["bad.csv:2", "thousands"]),
    "both decimal marks": ("x;y\n1,5;2\n3;4.5\n", ["bad.csv:", "comma"]),
    "row numbers or coordinates": ("1,5,5,5\n2,6,7,8\n3,1,0,2\n", ["bad.csv:1", "row number"]),
    "a spreadsheet's error first in its row": ("x,y,z\n1,2,3\n#N/A,5,6\n", ["bad.csv:3", "#N/A"]),
    "a spreadsheet's error in the first cell": ("#DIV/0!,2,3\n4,5,6\n7,8,9\n", ["bad.csv:1", "#DIV/0!"]),
    "thousands separators": ('x,y\n1.5,2\n"1,200.5",3\n', ["bad.csv:3", "1,200.5"]),
    "a first row of missing values": ("x,y,z\nNA,NA,NA\n1,2,3\n", ["bad.csv:2", "NA"]),
    "the same with no header": ("NA,NA,NA\n1,2,3\n", ["bad.csv:1", "NA"]),
    "a first row cut short": ("x,y,z\n5,,\n1,2,3\n", ["bad.csv:2", "empty"]),
    "no good row": ("name,x,y\np,NA,3\n", ["bad.csv:2", "NA"]),
    "words only": ("x,y\none,two\n", ["bad.csv:2", "one"]),
    "units in every cell": ("1.5 m;2 m\n3 m;4.5 m\n", ["bad.csv:1", "1.5 m"]),
    "units in one column": ("1,2,3m\n4,5,6m\n", ["bad.csv:1", "3m"]),
    "thousands in every cell": ('a,b\n"1,200.5","2,000.5"\n', ["bad.csv:2", "1,200.5"]),
    "brackets round the rows": ("(1, 2, 3, 4)\n(5, 6, 7, 8)\n", ["bad.csv:1", "(1"]),
    "nothing but comments": ("#1,2,3\n#2,4,5\n", ["bad.csv:1", "#"]),
    "a second common factor": ("1.0e+03 *\n1 2\n1.0e+02 *\n3 4\n", ["bad.csv:3"]),
    "a column named twice": ("x,y,x\n1,2,3\n", ["bad.csv:1"]),
    "no numbers": ("x,y,z\n", ["bad.csv", "no rows"]),
    "UTF-16 with no mark": (CLEAN.encode("utf-16-le"), ["bad.csv", "UTF-16"]),
}


@pytest.fixture(scope="module")
def tables(module_vecscope):
    for name, text in SAVED.items():
        module_vecscope.write(f"данные 表/{name}.csv", text)
    scene = "".join(f't{index} = table("данные 表/{name}.csv")\n' for index, name in enumerate(SAVED))
    report = module_vecscope.report(scene, status=None)
    return {name: report["values"].get(f"t{index}", report["diagnostics"]) for index, name in enumerate(SAVED)}


@pytest.mark.parametrize("name", SAVED)
def test_table_reads_as_the_clean_one(tables, name):
    assert tables[name] == POINTS


@pytest.mark.parametrize("name", REFUSED)
def test_a_doubtful_table_is_not_misread(vecscope, name):
    content, words = REFUSED[name]
    vecscope.write("bad.csv", content)
    (error,) = vecscope.report('t = table("bad.csv")\n', status=1)["diagnostics"]
    for word in words:
        assert word in error["message"]


@pytest.mark.parametrize(
    ("content", "meant"),
    [("name,x,y\n#1,1,2\nB,3,4\n", [[1, 2], [3, 4]]), ("x\n1,5\n2,5\n", [1.5, 2.5])],
    ids=["a name like a comment", "one column with decimal commas"],
)
def test_a_table_is_read_as_it_was_meant_or_refused(vecscope, content, meant):
    vecscope.write("odd.csv", content)
    report = vecscope.report('t = table("odd.csv")\n', status=None)
    if report["diagnostics"]:
        assert "odd.csv:" in report["diagnostics"][0]["message"]
    else:
        assert report["values"]["t"] == meant


@pytest.mark.parametrize(
    ("content", "meant"),
    [
        ("P =\n\n   1.0e+02 *\n\n   0.1250  -2.0000\n   0.5000   1.0000\n", [[12.5, -200], [50, 100]]),
        ("   1.0e+02 *\n   0.1250\n   0.5000\n", [12.5, 50]),
        ("0,1,2\n3,4,5\n", [[0, 1, 2], [3, 4, 5]]),
        ("mean,1,2\nmode,3,4\n", [[1, 2], [3, 4]]),
    ],
    ids=["a common factor", "that of one column", "whole numbers from 0", "a first row named mean"],
)
def test_what_the_file_settles_is_read_quietly(vecscope, content, meant):
    vecscope.write("t.txt", content)
    report = vecscope.report('t = table("t.txt")\n')
    assert (report["values"]["t"], report["diagnostics"]) == (meant, [])


@pytest.mark.parametrize("delimiter", [" ", ",", "\t", ";"])
@pytest.mark.parametrize("comments", ["# ", "#", ""])
def test_what_numpy_saves_is_read_by_its_header(vecscope, delimiter, comments):
    numbers = np.random.default_rng(4).normal(size=(5, 4)) * 1e6
    headers = [delimiter.join("tzxy"), "run 7 of 12\n" + delimiter.join(["id", "z (m)", "x (m)", "y (m)"])]
    if comments:
        headers.append("columns: t z x y")
    for index, header in enumerate(headers):
        np.savetxt(vecscope.folder / f"{index}.txt", numbers, delimiter=delimiter, header=header, comments=comments)
    tables = vecscope.each([f'table("{index}.txt")' for index in range(len(headers))])
    assert tables == [numbers[:, [2, 3, 1]].tolist()] * len(headers)


@pytest.mark.parametrize("names", [["#1", "B"], ["A", "# 2"], ["7", "#8"], ["#a, b", "#c"], ["A", "#"]])
def test_a_row_whose_name_starts_with_a_hash_is_read_or_its_line_is_named(vecscope, names):
    with (vecscope.folder / "t.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("id", "x", "y"), (names[0], 1, 2), (names[1], 3, 4)])
    report = vecscope.report('t = table("t.csv")\n', status=None)
    if report["values"].get("t") != [[1, 2], [3, 4]]:
        line = 3 if names[1].startswith("#") else 2
        assert f"t.csv:{line}" in report["diagnostics"][0]["message"]
