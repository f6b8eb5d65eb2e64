"""The program as a shell, a terminal and an editor meet it."""

import json
import os
import pty
import re
import signal
import subprocess

import pytest
from support.compiler import run
from support.runner import HANG_SECONDS

COMMANDS = ["eval", "render", "docs", "import", "bench", "header", "reference"]
ENDLESS = ["eval", "--budget", "1e6", "-e", "[sum([i * j for j in range(1e6)]) for i in range(1e6)]"]


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_help_has_an_example_and_the_man_page_has_its_options(vecscope, command):
    text = vecscope(*command, "--help").out
    assert re.search(r"Examples?:\n.*vecscope", text)
    page = run(
        "groff", "-k", "-man", "-Tascii", "-P-cbou", "-rHY=0", vecscope.write("page.1", reference(vecscope, "man"))
    )
    assert [option for option in re.findall(r"^ +(?:-\w, *)?(--[\w-]+)", text, re.M) if option not in page] in (
        [],
        ["--help"],
    )


def reference(vecscope, form):
    return vecscope("reference", "--as", form).out


@pytest.mark.parametrize(
    ("typed", "wanted"), [("ren", "render"), ("render --tra", "--transparent"), ("eval --numbers q", "q16")]
)
def test_bash_and_fish_complete(vecscope, typed, wanted):
    bash = vecscope.write("vecscope.bash", reference(vecscope, "bash"))
    words = ["vecscope", *typed.split()]
    call = f"""COMP_WORDS=({" ".join(words)}); COMP_CWORD={len(words) - 1}
        _vecscope vecscope {words[-1]} {words[-2]}; echo "${{COMPREPLY[@]}}" """
    assert run("bash", "-c", f"source {bash}; {call}").split() == [wanted]
    fish = vecscope.write("vecscope.fish", reference(vecscope, "fish"))
    offered = run("fish", "--no-config", "-c", f"source {fish}; complete -C 'vecscope {typed}'")
    assert offered.split()[0] == wanted


def test_zsh_reads_its_completions(vecscope):
    script = reference(vecscope, "zsh")
    run("zsh", "-n", vecscope.write("_vecscope", script))
    assert script.startswith("#compdef vecscope") and all(command in script for command in COMMANDS)


def test_the_grammar_knows_every_function(vecscope):
    grammar = json.loads(reference(vecscope, "textmate"))
    (rule,) = [rule for rule in grammar["patterns"] if rule.get("name", "").startswith("support.function")]
    names = set(re.findall(r"^\| `(\w+)\(", vecscope("reference").out, re.M))
    assert len(names) > 100 and names <= set(re.findall(r"\w+", rule["match"]))


def on_terminal(vecscope, arguments, until, env=None):
    """What standard error shows up to these bytes, and the exit status after Ctrl+C."""
    ours, theirs = pty.openpty()
    environment = vecscope.environment({"NO_COLOR": "", **(env or {})})
    with subprocess.Popen([vecscope.program, *arguments], stderr=theirs, env=environment) as process:
        os.close(theirs)
        shown = b""
        while until not in shown:
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        process.wait(HANG_SECONDS)
    os.close(ours)
    return shown, process.returncode


def test_colour_is_for_terminals_that_want_it(vecscope):
    wrong = ["eval", "-e", "a = nothing"]
    assert b"\x1b[" in on_terminal(vecscope, wrong, b"defined")[0]
    assert b"\x1b[" not in on_terminal(vecscope, wrong, b"defined", {"NO_COLOR": "1"})[0]
    assert "\x1b[" not in vecscope(*wrong, status=1).err


def test_long_work_shows_progress_until_ctrl_c(vecscope):
    shown, status = on_terminal(vecscope, ENDLESS, b" s)")
    assert b"evaluating" in shown and status == -signal.SIGINT


@pytest.mark.parametrize("ignored", [False, True], ids=["signal", "error"])
def test_a_closed_pipe_ends_it_quietly(vecscope, ignored):
    command = [vecscope.program, "eval", "--json", "-e", "a = range(1e5)"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, restore_signals=not ignored
    ) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == (0 if ignored else -signal.SIGPIPE)
