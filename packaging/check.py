"""This script runs every check and then the tests, once `run test` has set up.

The arguments are those of `run`, so those after "test" are for pytest.
"""

import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CHECKS = [
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports", "--no-logo"],
]


def passes(command: list[str]) -> bool:
    print("==", *command, flush=True)
    program = Path(sysconfig.get_path("scripts"), command[0])
    return subprocess.run([program, *command[1:]], cwd=ROOT, check=False).returncode == 0


def main() -> int:
    tests = ["pytest", "--numprocesses=auto", *sys.argv[2:]]
    # A failure doesn't stop the rest, so that one run shows all there is to mend.
    failed = [command for command in [*CHECKS, tests] if not passes(command)]
    for command in failed:
        print("Failed:", *command, file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
