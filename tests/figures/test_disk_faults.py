"""When the disk fails or the program is killed, a figure or a page is either the old one or the new one."""

import signal
import subprocess

import pytest
from support.faulty_disk import FAULTS, FOLDER
from support.runner import HANG_SECONDS

SCENE = "figure {size: (40, 30), duration: 1}\n(1, 1 + time)"
PAGE = '# Sums\r\n\r\n```vecscope name=sum alt="A vector"\r\n(1, 2)\r\n```\r\n\r\nThe end'
OLD = b"the old figure"

# What is given to -o, and the files that it replaces.
OUTPUTS = {f"figure.{kind}": [f"figure.{kind}"] for kind in ("png", "svg", "pdf", "gif", "webp")}
OUTPUTS["frame%d.png"] = ["frame0.png", "frame1.png"]


def rendering(output):
    return ["render", "-e", SCENE, "-o", f"{FOLDER}/{output}", "--fps", "2", "--renderer", "vector"]


def run_until_killed(disk, *arguments, by=signal.SIGKILL):
    command = [disk.program, *arguments]
    done = subprocess.run(command, cwd=disk.folder, env=disk.environment(), timeout=HANG_SECONDS, check=False)
    assert done.returncode == -by


@pytest.mark.parametrize("output", OUTPUTS)
def test_a_failed_export_says_why_and_leaves_only_the_old_files(disk, output):
    old = dict.fromkeys(OUTPUTS[output], OLD)
    for name in old:
        disk.write(f"{FOLDER}/{name}", OLD).chmod(0o640)
    for fault in FAULTS:
        reason = disk.inject(fault)
        message = disk(*rendering(output), status=1).err
        assert reason in message and OUTPUTS[output][0] in message
        assert disk.files() == old, fault
    disk.mend()
    disk(*rendering(output))
    assert disk.files().keys() == old.keys() and OLD not in disk.files().values()
    assert {(disk.folder / FOLDER / name).stat().st_mode & 0o777 for name in old} == {0o640}


@pytest.mark.parametrize("call", ["write", "fsync", "rename"])
def test_a_kill_during_an_export_leaves_the_old_figure(disk, call):
    figure = disk.write(f"{FOLDER}/figure.svg", OLD)
    disk.kill_at(call)
    run_until_killed(disk, *rendering(figure.name))
    assert figure.read_bytes() == OLD


def test_ctrl_c_during_an_export_leaves_a_whole_figure_and_no_temporary_file(disk):
    figure = disk.write(f"{FOLDER}/figure.svg", OLD)
    disk.kill_at("write", signal.SIGINT)
    run_until_killed(disk, *rendering(figure.name), by=signal.SIGINT)
    assert list(disk.files()) == [figure.name] and figure.read_text().rstrip().endswith("</svg>")


@pytest.mark.parametrize("stale", ["page", "figures"])
def test_docs_says_why_it_failed_and_leaves_only_the_old_files(disk, stale):
    page = disk.write(f"{FOLDER}/page.md", PAGE)
    disk("docs", FOLDER)
    page.write_bytes(PAGE.encode() if stale == "page" else page.read_bytes().replace(b"(1, 2)", b"(2, 1)"))
    old = disk.files()
    for fault in FAULTS:
        reason = disk.inject(fault)
        message = disk("docs", FOLDER, status=1).err
        assert reason in message and ("page.md" if stale == "page" else "sum.light.svg") in message
        assert disk.files() == old, fault
    disk.kill_at("write")
    run_until_killed(disk, "docs", FOLDER)
    assert old.items() <= disk.files().items()


def test_docs_keeps_a_pages_permissions_and_its_link(vecscope):
    page = vecscope.write("README.md", PAGE)
    page.chmod(0o604)
    link = vecscope.folder / "index.md"
    link.symlink_to(page.name)
    vecscope("docs", link)
    assert link.is_symlink() and b"<picture>" in page.read_bytes() and page.stat().st_mode & 0o777 == 0o604


def test_a_file_in_the_place_of_a_folder_is_named(vecscope):
    vecscope.write("figures", OLD)
    assert "figures" in vecscope("docs", vecscope.write("page.md", PAGE), status=1).err
    assert "figures" in vecscope("render", "-e", SCENE, "-o", "figures/sub/", status=1).err
    assert (vecscope.folder / "figures").read_bytes() == OLD
    assert (vecscope.folder / "page.md").read_bytes() == PAGE.encode()


@pytest.mark.parametrize("options", [[], ["--json"]], ids=["text", "json"])
def test_eval_fails_when_its_output_cannot_be_written(vecscope, options):
    with open("/dev/full", "w") as full:
        command = [vecscope.program, "eval", "-e", "a = 1", *options]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, timeout=HANG_SECONDS, check=False)
    assert done.returncode == 1 and b"No space left" in done.stderr
