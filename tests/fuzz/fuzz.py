"""Runs the fuzz targets, one after another, and stops at the first finding."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from seeds import seeds_for

TARGETS = ["scene", "label", "paste", "table", "mesh", "markdown", "embedded", "figure"]
FINDINGS = Path(__file__).resolve().parent / "findings"
FAVOUR_QUICK = ["-entropic_scale_per_exec_time=1"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds vecscope and vecscope_fuzz")
    parser.add_argument("--only", action="append", choices=TARGETS, help="just this target; may be repeated")
    parser.add_argument("--seconds", type=int, default=600, help="for each target; its corpus is kept for next time")
    parser.add_argument("--runs", type=int, help="instead, this many inputs for each, the same ones every time")
    return parser.parse_args()


def fuzz(target: str, arguments: argparse.Namespace) -> bool:
    corpus = arguments.build / ("corpus" if arguments.runs is None else "seeded-corpus") / target
    if arguments.runs is not None:
        shutil.rmtree(corpus, ignore_errors=True)
    corpus.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(seeds_for(target, arguments.build / "vecscope")):
        (corpus / f"seed-{index}").write_bytes(seed)
    # Evaluation through to SVG is some fifty times the work of a parser.
    runs = arguments.runs and arguments.runs // (10 if target == "figure" else 1)
    length = [f"-runs={runs}", "-seed=1"] if runs else [f"-max_total_time={arguments.seconds}", *FAVOUR_QUICK]
    options = ["-max_len=1500", "-timeout=60", "-rss_limit_mb=2048", f"-artifact_prefix={FINDINGS}/{target}-"]
    done = subprocess.run(
        [arguments.build / "vecscope_fuzz", corpus, *length, *options],
        env={**os.environ, "FUZZ_TARGET": target},
        stderr=subprocess.PIPE,
        check=False,
    )
    log = done.stderr.decode(errors="replace")
    since_last_progress = log[max(log.rfind("exec/s"), 0) :][:8000]
    print(f"{target}: {log.splitlines()[-1] if done.returncode == 0 else since_last_progress}", flush=True)
    return done.returncode == 0


if __name__ == "__main__":
    given = parse_arguments()
    sys.exit(0 if all(fuzz(target, given) for target in given.only or TARGETS) else 1)
