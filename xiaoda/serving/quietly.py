"""`python -m xiaoda.serving.quietly MODULE ...` runs a module without its libraries' warnings.

PYTHONWARNINGS is not enough: Sanic and Rasa each turn warnings back on.
"""

import runpy
import sys
import warnings

if __name__ == "__main__":
    warnings.showwarning = lambda *_, **__: None
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
