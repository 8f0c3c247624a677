"""What scripts/bench runs inside .venv."""

import argparse
import asyncio
import gc
import json
import resource
import sys
from collections.abc import Awaitable, Callable

import httpx

from benchmark.cases import CASES, USUAL, Bench, CannotRun, Figures
from benchmark.processes import relay_server, table_server


async def _measure(case: Callable[[Bench], Awaitable[Figures]]) -> Figures:
    with table_server() as ours, relay_server() as relay:
        async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
            bench = Bench(ours, relay, http)
            try:
                return await case(bench)
            finally:
                await asyncio.gather(*(table.close() for table in bench.opened))


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description="See docs/performance.md.")
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"any of {', '.join(CASES)}")
    parser.add_argument("--quick", action="store_true", help="the one-table case alone")
    parser.add_argument("--json", action="store_true", help="end with the figures as one line")
    asked = parser.parse_args()
    if unknown := set(asked.cases) - set(CASES):
        parser.error(f"there is no case {min(unknown)}")
    usual = [name for name, case in CASES.items() if case in USUAL]
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_240), most))  # 2,400 sockets
    gc.disable()  # this process's own pauses would be counted against the servers
    results = {}
    for name in ["one-table"] if asked.quick else asked.cases or usual:
        try:
            results[name] = asyncio.run(_measure(CASES[name]))
        except CannotRun as reason:
            print(f"{name}: not measured. {reason}", file=sys.stderr, flush=True)
            continue
        print(
            f"{name}: {', '.join(f'{key} {value}' for key, value in results[name].items())}",
            flush=True,
        )
        gc.collect()
    if asked.json:
        quick = {
            key: results["one-table"][key] for key in ("p50_ms", "relay_p50_ms") if asked.quick
        }
        print(json.dumps(quick or results))
    if set(asked.cases) - set(results) and not asked.quick:
        sys.exit(1)


if __name__ == "__main__":
    main()
