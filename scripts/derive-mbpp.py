"""Turns MBPP+ into the input and output pairs that `whittle eval induction --dataset mbpp` reads.

    python3 scripts/derive-mbpp.py MbppPlus.jsonl.gz > mbpp.jsonl

This runs the dataset's reference solutions outside any sandbox, so give it only the official release.
"""

import contextlib
import copy
import gzip
import io
import json
import math
import random
import signal
import sys

TRAIN, TEST = 8, 6
LONGEST_JSON = 300
SECONDS_PER_CALL = 1
DRAWS = 100


def is_json(value):
    """Whether JavaScript would see the same value: no tuples, sets or huge numbers."""
    if isinstance(value, list):
        return all(map(is_json, value))
    if isinstance(value, dict):
        return all(isinstance(key, str) and is_json(item) for key, item in value.items())
    if isinstance(value, (int, float)):
        return abs(value) < 2**53 and math.isfinite(value)
    return value is None or isinstance(value, str)


def is_usable(value):
    return is_json(value) and len(json.dumps(value)) <= LONGEST_JSON


def time_out(*_):
    raise TimeoutError


def pairs_of(task):
    scope = {}
    exec(task["canonical_solution"], scope)
    inputs = {json.dumps(args): args for args in [*task["base_input"], *task["plus_input"]] if is_usable(args)}
    for args in inputs.values():
        signal.alarm(SECONDS_PER_CALL)
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                output = scope[task["entry_point"]](*copy.deepcopy(args))
        except Exception:
            continue
        finally:
            signal.alarm(0)
        if is_usable(output):
            yield {"input": args, "output": output}


def split(pairs, seed):
    """A fixed draw in which neither half can be solved by a constant, or None."""
    draw = random.Random(seed)
    for _ in range(DRAWS if len(pairs) >= TRAIN + TEST else 0):
        drawn = draw.sample(pairs, TRAIN + TEST)
        halves = {"train": drawn[:TRAIN], "test": drawn[TRAIN:]}
        if all(len({json.dumps(pair["output"]) for pair in half}) > 1 for half in halves.values()):
            return halves
    return None


if len(sys.argv) != 2:
    sys.exit(__doc__)
signal.signal(signal.SIGALRM, time_out)
with gzip.open(sys.argv[1], "rt", encoding="utf-8") as lines:
    for index, line in enumerate(lines):
        task = json.loads(line)
        halves = split(list(pairs_of(task)), task["task_id"])
        if halves:
            print(json.dumps({"idx": index, "task_id": task["task_id"], "atol": task["atol"], **halves}))
