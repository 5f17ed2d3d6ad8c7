"""Ranks a folder's terms with each of JATE's algorithms. Run it with JATE's own interpreter.

python run_jate.py TEXTS PIPELINE_FOLDER RESULT.json
"""

import json
import sys
from pathlib import Path

import jate

ALGORITHMS = [
    "attf", "basic", "combobasic", "cvalue", "glossex", "rake", "ridf", "termex", "tfidf", "ttf",
    "weirdness",
]  # fmt: skip

if __name__ == "__main__":
    texts, pipeline, target = sys.argv[1:]
    results = jate.compare(texts, algorithms=ALGORITHMS, model=pipeline)
    rankings = {
        name: [sorted(term.surface_forms or {term.string}) for term in terms]
        for name, terms in results.items()
    }
    Path(target).write_text(json.dumps(rankings))
