"""Times vecscope, beside other tools on the same work where they are installed, and prints a Markdown table."""

import argparse
import os
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from ours import Ours
from peers import Peers
from processes import Failure, Runner, Sample, least_measurable_mib
from rows import Row, all_rows
from window import Window, virtual_screen

COLUMNS = ["work", "vecscope", "memory", "quickest peer", "its time", "its memory", "ratio", "goal"]
DEFAULT_PEERS = Path(__file__).resolve().parents[3] / "shared/peers"


def parse_arguments() -> argparse.Namespace:
    def existing(text: str) -> Path:
        if not Path(text).exists():
            raise argparse.ArgumentTypeError(f"'{text}' does not exist")
        return Path(text).absolute()  # Not resolved: a virtual environment's python is a link.

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vecscope", type=existing, help="the program to time")
    parser.add_argument(
        "--peers",
        type=existing,
        metavar="DIR",
        default=DEFAULT_PEERS if DEFAULT_PEERS.is_dir() else None,
        help="the folder of the peers' scripts; by default ../shared/peers beside the repository, if it is there",
    )
    parser.add_argument(
        "--peer-python",
        type=existing,
        metavar="PATH",
        default=os.environ.get("PEER_PYTHON") or None,
        help="a Python with NumPy, matplotlib, PyVista and Polyscope; by default $PEER_PYTHON",
    )
    parser.add_argument("--no-peers", action="store_true", help="time vecscope alone")
    parser.add_argument("--only", action="append", metavar="WORD", help="just the rows with this word; may be repeated")
    parser.add_argument("--once", action="store_true", help="few repeats and no warm-up: checks that the rows run")
    return parser.parse_args()


def three_digits(number: float) -> str:
    return f"{number:.0f}" if number >= 100 else f"{number:.1f}" if number >= 10 else f"{number:.2f}"


def time_text(milliseconds: float) -> str:
    if milliseconds < 1:
        return f"{three_digits(milliseconds * 1000)} µs"
    return f"{three_digits(milliseconds)} ms" if milliseconds < 1000 else f"{three_digits(milliseconds / 1000)} s"


def value_text(sample: Sample, unit: str) -> str:
    if unit == "bytes":
        return f"{three_digits(sample.value / 1e6)} MB"
    return f"{sample.value:.1f} %" if unit == "%" else time_text(sample.value)


def memory_text(sample: Sample) -> str:
    if sample.peak_mib is None:
        return ""
    bound = "≤ " if sample.peak_mib <= least_measurable_mib() else ""
    return f"{bound}{sample.peak_mib:.0f} MiB"


def print_cells(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_row(row: Row) -> bool:
    """A failure keeps what was measured before it, and the other rows still run."""
    cells, succeeded = [row.work], True
    try:
        ours = row.ours()
        cells += [value_text(ours, row.unit), memory_text(ours)]
        if peer := min(row.peers(), key=lambda sample: sample.value, default=None):
            cells += [peer.program, value_text(peer, row.unit), memory_text(peer), f"{peer.value / ours.value:.2f}×"]
    except Failure as failure:
        print(f"{row.work}: {failure}", file=sys.stderr)
        cells.append("failed")
        succeeded = False
    print_cells(cells + [""] * (len(COLUMNS) - 1 - len(cells)) + [row.goal])
    return succeeded


def main() -> int:
    arguments = parse_arguments()
    with ExitStack() as stack:
        runner = Runner(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="bench-"))), arguments.once)
        window = None
        if shutil.which("Xvfb"):
            window = Window(arguments.vecscope, runner, stack.enter_context(virtual_screen(runner)))
        else:
            print("Xvfb is not installed: the window and the peers that need GL are left out.", file=sys.stderr)
        peers_folder = None if arguments.no_peers else arguments.peers
        if peers_folder and not arguments.peer_python:
            print("No --peer-python: the peers that need Python are left out.", file=sys.stderr)
        peers = Peers(peers_folder, arguments.peer_python, runner, has_screen=window is not None)

        words = [word.lower() for word in arguments.only or [""]]
        rows = all_rows(Ours(arguments.vecscope, runner), peers, window)
        chosen = [row for row in rows if any(word in row.work.lower() for word in words)]
        if not chosen:
            print(f"No row has {' or '.join(map(repr, words))} in its name.", file=sys.stderr)
            return 2
        print_cells(COLUMNS)
        print_cells(["---"] * len(COLUMNS))
        failures = sum(not print_row(row) for row in chosen)
    return 1 if failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(str(failure))
