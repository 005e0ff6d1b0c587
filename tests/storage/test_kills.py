import subprocess
import sys
from pathlib import Path

STRESS = Path(__file__).parents[2] / "tools" / "kill_stress.py"


def test_a_killed_window_leaves_all_that_it_called_saved():
    result = subprocess.run([sys.executable, STRESS, "4", "500"], capture_output=True, check=False)
    assert result.returncode == 0, result.stderr.decode()
    assert result.stdout.startswith(b"4 kills")
