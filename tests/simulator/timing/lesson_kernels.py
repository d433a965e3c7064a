"""Compares the time model with a GPU, on kernels that the model was not fitted to.

    lesson_kernels.py compare            estimates every recorded program, and scores the estimates
    lesson_kernels.py record FILE...     prints the recording, from the JSON of a bench on a GPU

The recording comes from `./clinic bench --side 4096 --steps --json` on an H200.
"""

import csv
import itertools
import json
import statistics
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
RECORDING = HERE / "lesson_kernels_h200.tsv"
SIDE = 4096
CLEARLY_APART = 1.3
LEAST_SHARE_IN_ORDER = 0.9
MOST_MEDIAN_ERROR = 2
WORST_SHOWN = 8
# The first repeats another row's program. The second times copies and streams, and not a kernel.
LEFT_OUT = ("attention_cudnn", "overlap")


@dataclass(frozen=True)
class Program:
    row: str
    name: str
    measured: float
    estimated: float

    @property
    def error(self) -> float:
        return max(self.estimated / self.measured, self.measured / self.estimated)

    def __str__(self) -> str:
        return f"{self.row}, {self.name}: {self.measured:.3f} ms, estimated {self.estimated:.3f}"


def scores(bench: dict[str, Any], field: str) -> Iterator[tuple[str, str, float]]:
    for row in bench["rows"]:
        if row["name"] in LEFT_OUT:
            continue
        for score in [row | {"name": "solution"}, *row["steps"]]:
            if score["problem"]:
                sys.exit(f"{row['name']}, {score['name']}: {score['problem']}")
            yield row["name"], score["name"], score[field]


def record(files: list[str]) -> None:
    for file in files:
        bench = json.loads(Path(file).read_text())
        if bench["side"] != SIDE or not bench["gpu"]:
            sys.exit(f"{file} is not from a GPU with --side {SIDE}")
        for row, name, ms in scores(bench, "ms"):
            print(f"{row}\t{name}\t{ms:.4g}")


def estimate(measured: dict[tuple[str, str], float]) -> list[Program]:
    rows = sorted({row for row, _ in measured})
    options = ["--card", "H200", "--side", str(SIDE), "--steps", "--json"]
    command = [str(HERE.parents[2] / "clinic"), "bench", *rows, *options]
    bench = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
    estimated = {(row, name): ms for row, name, ms in scores(bench, "estimated_ms")}
    if differing := estimated.keys() ^ measured.keys():
        sys.exit(f"Record again, because the programs have changed: {sorted(differing)}")
    return [Program(*key, measured[key], estimated[key]) for key in measured]


def clear_pairs(programs: list[Program]) -> list[tuple[Program, Program]]:
    """Each pair has the faster program first."""
    by_speed = sorted(programs, key=lambda program: program.measured)
    pairs = itertools.combinations(by_speed, 2)
    return [(a, b) for a, b in pairs if b.measured >= CLEARLY_APART * a.measured]


def share_in_order(title: str, pairs: list[tuple[Program, Program]]) -> float:
    right = sum(faster.estimated < slower.estimated for faster, slower in pairs)
    print(f"{title}: {right} of {len(pairs)} in the right order ({right / len(pairs):.1%})")
    return right / len(pairs)


def report(programs: list[Program]) -> bool:
    pairs = clear_pairs(programs)
    rivals = [(a, b) for a, b in pairs if a.row == b.row]
    share = min(share_in_order("Pairs for one job", rivals), share_in_order("All pairs", pairs))
    median = statistics.median(program.error for program in programs)
    close = sum(program.error <= MOST_MEDIAN_ERROR for program in programs)
    print(f"Median error: {median:.2f} times. {close} of {len(programs)} are within twice.")
    print("The worst estimates:")
    for program in sorted(programs, key=lambda program: -program.error)[:WORST_SHOWN]:
        print(f"  {program}")
    print("Pairs for one job that are in the wrong order:")
    for faster, slower in rivals:
        if faster.estimated >= slower.estimated:
            print(f"  {faster}; {slower}")
    return share >= LEAST_SHARE_IN_ORDER and median <= MOST_MEDIAN_ERROR


def main() -> None:
    if sys.argv[1:] == ["compare"]:
        lines = csv.reader(RECORDING.read_text().splitlines(), delimiter="\t")
        measured = {(row, name): float(ms) for row, name, ms in lines}
        sys.exit(0 if report(estimate(measured)) else 1)
    if len(sys.argv) < 3 or sys.argv[1] != "record":
        sys.exit(__doc__)
    record(sys.argv[2:])


if __name__ == "__main__":
    main()
