"""Runs every `bench_*(lab)` of the `bench_*.py` here whose full name holds one of the arguments."""

import importlib
import sys
import time
import traceback
from pathlib import Path

from tests.benchmarks.lab import Lab

failed = []
with Lab() as lab:
    print("| What | Ours | Baseline | Ratio | Goal |\n|---|---|---|---|---|")
    for path in sorted(Path(__file__).parent.glob("bench_*.py")):
        module = importlib.import_module(f"tests.benchmarks.{path.stem}")
        for name, function in vars(module).items():
            full_name = f"{path.stem[6:]}.{name[6:]}"
            if name.startswith("bench_") and any(w in full_name for w in sys.argv[1:] or [""]):
                try:
                    print(f"{full_name}, at {time.strftime('%X')}", file=sys.stderr, flush=True)
                    function(lab)
                except Exception:
                    traceback.print_exc()
                    failed.append(full_name)
sys.exit(f"Failed: {', '.join(failed)}." if failed else 0)
