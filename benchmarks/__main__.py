"""Runs the benchmarks that are named, or all of them, each in a process of its own."""

import subprocess
import sys

BENCHMARKS = (
    "calls",
    "verdicts",
    "labelling",
    "throughput",
    "local_model",
    "large",
    "solver",
    "hidden",
    "next_questions",
    "reading",
    "page",
    "discover",
    "discover_speed",
    "commands",
    "suite",
)

if unknown := set(sys.argv[1:]).difference(BENCHMARKS):
    sys.exit(f"There is no benchmark {min(unknown)}. Choose from {', '.join(BENCHMARKS)}.")
failed = []
for name in sys.argv[1:] or BENCHMARKS:
    print(f"## {name}\n", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
        failed.append(name)
if failed:
    sys.exit(f"Failed: {', '.join(failed)}.")
