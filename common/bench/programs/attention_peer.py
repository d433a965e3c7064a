"""Checks and times one of PyTorch's attention kernels, as trial.cpp does. See script.hpp."""

import itertools
import json
import statistics
import sys
from pathlib import Path

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

COPIES = 4  # of the input, so that no call finds it in the L2 cache
WARM_UP_CALLS = 30
TIMED_CALLS = 21


def main(backend: str, folder: Path) -> None:
    request = json.loads((folder / "request.json").read_text())

    def read(name: str, matrices: int) -> torch.Tensor:
        values = torch.frombuffer(bytearray((folder / name).read_bytes()), dtype=torch.float32)
        return values.cuda().view(matrices, 1, int(request["heads"]), -1, int(request["width"]))

    floats = read("input.raw", 3)
    inputs = itertools.cycle([floats.half().unbind() for _ in range(COPIES)])

    def attend() -> torch.Tensor:
        return torch.nn.functional.scaled_dot_product_attention(*next(inputs))

    marks = [torch.cuda.Event(enable_timing=True) for _ in range(TIMED_CALLS + 1)]
    with sdpa_kernel(getattr(SDPBackend, backend)):
        right = (attend() - read("expected.raw", 1)[0]).abs() <= request["tolerance"]
        for _ in range(WARM_UP_CALLS):
            attend()
        for mark in marks:
            attend()
            mark.record()
    torch.cuda.synchronize()
    ms = statistics.median(marks[i].elapsed_time(marks[i + 1]) for i in range(TIMED_CALLS))
    print(json.dumps({"ms": ms, "wrong": int((~right).sum()) / right.numel()}))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
