"""Peak memory of `rulebook simulate` at 10,000 deals and at 100,000. Fails if it is not flat.

    python tests/bench/simulation_memory.py [GAME...]

For Linux and macOS. Papillon is the default, since it keeps the largest caches.
"""

import os
import subprocess
import sys

MOST_GROWTH = 1.05


def peak_megabytes(game, deals):
    command = [sys.executable, "-m", "rules", "simulate", game, "--deals", str(deals), "--json"]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main():
    flat = True
    for game in sys.argv[1:] or ["papillon"]:
        few, many = (peak_megabytes(game, deals) for deals in (10_000, 100_000))
        print(f"{game}: {few:.1f} MB, then {many:.1f} MB: {many / few:.2f} times")
        flat &= many / few <= MOST_GROWTH
    return 0 if flat else 1


if __name__ == "__main__":
    sys.exit(main())
