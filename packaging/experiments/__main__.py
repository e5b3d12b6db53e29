"""Run one of the papers' experiments: python packaging/experiments NAME [ARGUMENT ...]"""

import argparse
import runpy
import sys
from pathlib import Path

NAMES = ("search", "sizes", "ablations", "backbones", "candidates", "retrieval", "pool_start")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("name", choices=(*NAMES, "page"))
name = parser.parse_args(sys.argv[1:2]).name
del sys.argv[1]
# The experiments read the corpora with the recipes' modules.
sys.path.append(str(Path(__file__).resolve().parent.parent / "recipes"))
runpy.run_module(name, run_name="__main__")
