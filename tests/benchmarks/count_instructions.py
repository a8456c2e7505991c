#!/usr/bin/env python3
"""Prints how far each kernel is from a Zen 3's limit, with AVX2 on one thread.

It needs Valgrind, and what `./run bench` builds. An argument, such as "Flock", chooses one kernel
and lists its functions too.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

BENCHMARKS = Path(__file__).resolve().parents[2] / "build/release/bin/throng-benchmarks"

# What a Zen 3 can start in a cycle.
RATES = {"instructions": 6, "vector": 4, "loads": 2, "stores": 1, "divider": 1}
# Cycles for which each holds the divider.
DIVIDER = {"divps": 3.5, "divss": 3.5, "sqrtps": 5, "sqrtss": 5,
           "divpd": 4.5, "divsd": 4.5, "sqrtpd": 8.5, "sqrtsd": 8.5}
# Valgrind counts `rep stosb` once for each byte.
NO_REPEATS = ":".join(f"glibc.cpu.x86_rep_{name}_threshold={2**40}" for name in ("stosb", "movsb"))


@dataclass(frozen=True)
class Kernel:
    name: str
    benchmark: str
    units: int
    """How many agents, or pairs, one step deals with."""


KERNELS = [
    Kernel("Flock", "flock/100000/throng_avx2", 100_000),
    Kernel("Typed flock", "rules/100000/throng_avx2", 100_000),
    Kernel("Vicsek", "vicsek/100000/throng", 100_000),
    Kernel("Kuramoto", "kuramoto/1000000/throng_avx2", 1_000_000),
    Kernel("Swarmalators, for a pair", "swarmalators/2000/throng_avx2", 2000 * 2000),
    Kernel("ORCA", "crowd/10000/throng", 10_000),
    Kernel("Pedestrians", "crowd/10000/pedestrians", 10_000),
    Kernel("The index's grid", "index/100000/grid", 100_000),
    Kernel("The index's tree", "index/100000/tree", 100_000),
]

Demand = defaultdict[str, float]


def demand_of(mnemonic: str, operands: str) -> dict[str, float]:
    """What one instruction takes of each resource. Loads and stores are those of vectors."""
    # A conditional jump shares its place with the comparison before it.
    demand = {"instructions": 0.0 if re.fullmatch("j(?!mp).*", mnemonic) else 1.0}
    if "mm" not in operands:
        return demand
    name = mnemonic.removeprefix("v")
    if "(" in operands:
        demand["stores" if operands.endswith(")") else "loads"] = 1
    # Copying needs no arithmetic unit.
    if not re.fullmatch("mov([au]p.|dq.*)", name) and not (
            "(" in operands and re.match("mov|p?broadcast", name)):
        demand["vector"] = 1
    demand["divider"] = DIVIDER.get(name, 0)
    return demand


def disassemble() -> dict[int, tuple[str, str]]:
    listing = subprocess.check_output(["objdump", "-d", "--no-show-raw-insn", BENCHMARKS],
                                      text=True)
    return {int(address, 16): (mnemonic, operands) for address, mnemonic, operands
            in re.findall(r"^ *([0-9a-f]+):\t(\S+) *(\S*)", listing, re.MULTILINE)}


def measure(benchmark: str, *options: str, under: tuple[str, ...] = ()) -> list[dict[str, float]]:
    with tempfile.NamedTemporaryFile("r") as results:
        subprocess.run([*under, BENCHMARKS, f"--benchmark_filter=^{benchmark}/",
                        f"--benchmark_out={results.name}", *options],
                       check=True, capture_output=True)
        return [run for run in json.load(results)["benchmarks"] if run["run_type"] == "iteration"]


def least_time(benchmark: str) -> float:
    return min(run["real_time"] for run in measure(benchmark))


def count(kernel: Kernel, code: dict[int, tuple[str, str]]) -> dict[str, Demand]:
    """Each function's demands, for one unit of one step."""
    with tempfile.NamedTemporaryFile("r") as profile:
        [run] = measure(kernel.benchmark, "--benchmark_repetitions=1", under=(
            "env", f"GLIBC_TUNABLES={NO_REPEATS}",
            "valgrind", "--tool=callgrind", "--toggle-collect=*seconds_for<*", "--dump-instr=yes",
            "--dump-line=no", "--compress-pos=no", "--compress-strings=no",
            f"--callgrind-out-file={profile.name}"))
        lines = iter(Path(profile.name).read_text().splitlines())
    executed: Counter[tuple[str, int | None]] = Counter()
    function, is_ours = "", False
    for line in lines:
        if line.startswith("ob="):
            is_ours = line.endswith(BENCHMARKS.name)
        elif line.startswith("fn="):
            function = line.removeprefix("fn=")
        elif line.startswith("calls="):
            next(lines)  # What the callee spent, which is also listed under its own name.
        elif line.startswith("0x"):
            address, times = line.split()
            executed[function, int(address, 16) if is_ours else None] += int(times)

    units = kernel.units * run["iterations"] * run.get("steps", 1)
    functions: dict[str, Demand] = defaultdict(lambda: defaultdict(float))
    for (function, place), executions in executed.items():
        demand = {"instructions": 1.0} if place is None else demand_of(*code[place])
        for resource, amount in demand.items():
            functions[function][resource] += amount * executions / units
    return functions


def fewest_cycles(demand: Demand) -> float:
    return max(demand[resource] / rate for resource, rate in RATES.items())


def figures(functions: list[Demand]) -> list[float]:
    totals = [sum(demand[resource] for demand in functions)
              for resource in ("instructions", "vector", "divider")]
    return [*totals, sum(map(fewest_cycles, functions))]


def print_row(name: str, numbers: list[float]) -> None:
    cells = [f"{number:,.0f}" if number >= 100 else f"{number:.3g}" for number in numbers]
    print("|", " | ".join([name, *cells]), "|", flush=True)


def main(chosen: list[str]) -> None:
    code = disassemble()
    cycle = least_time("processor/cycle")
    print("| Kernel | Instructions | On vectors | Divider's cycles | Fewest cycles | Measured "
          "| Times the fewest |\n|---|---|---|---|---|---|---|")
    for kernel in KERNELS:
        if chosen and kernel.name not in chosen:
            continue
        functions = count(kernel, code)
        totals = figures(list(functions.values()))
        measured = least_time(kernel.benchmark) / cycle / kernel.units
        print_row(kernel.name, [*totals, measured, measured / totals[-1]])
        for name, demand in sorted(functions.items(), key=lambda each: -fewest_cycles(each[1])):
            if chosen and fewest_cycles(demand) > totals[-1] / 100:
                print_row(name[:100], figures([demand]))


if __name__ == "__main__":
    main(sys.argv[1:])
