import multiprocessing
from collections import Counter

import typer

from tests.soak.episode import FAULTS_PER_EPISODE, run_episode


def main(faults: int = 10_000, first_seed: int = 0, jobs: int = multiprocessing.cpu_count()):
    """Each seed is one host that meets 20 faults. To repeat one: --first-seed SEED --faults 20."""
    seeds = range(first_seed, first_seed + -(-faults // FAULTS_PER_EPISODE))
    counts, changed, broken = Counter(), set(), 0
    with multiprocessing.Pool(jobs) as pool:
        for tally in pool.imap_unordered(run_episode, seeds):
            counts += tally.faults
            changed |= tally.changed
            if tally.broken:
                broken += 1
                print(tally.broken, flush=True)
    for name, count in sorted(counts.items()):
        print(f"{count:7,}  {name.replace('_', ' ')}")
    print("Changed under faults:", ", ".join(f"{kind}@{target}" for kind, target in sorted(changed)))
    print(f"{counts.total():,} faults on {len(seeds)} hosts. Promises were broken on {broken}.")
    raise typer.Exit(1 if broken else 0)


typer.run(main)
