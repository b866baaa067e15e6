"""The flags that describe the work: a model to train, or a service."""

from __future__ import annotations

import argparse
from pathlib import Path

import fabricalc

from . import quantities
from .pools import Target

# Each sets the key of `inference` that has its name.
SERVICE_FLAGS = {
    "users": ("N", "serve this many requests at once"),
    "min_tokens_per_s_per_user": ("RATE", "the least speed of each answer; default 10"),
    "max_first_token_s": ("SECONDS", "the longest mean wait for a first token"),
    "input_tokens": ("N", "the mean prompt; default 7,168"),
    "output_tokens": ("N", "the mean answer; default 1,024"),
}


def add_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "the work (the model is trained, unless a flag such as --users asks for a service)"
    )
    group.add_argument("--model", help="an id from `fabricalc catalog models`, a size such as 70B, or a config.json")
    group.add_argument("--precision", metavar="FORMAT", help="bf16, fp16, fp8 or, to serve, fp4")
    group.add_argument(
        "--tokens", type=quantities.tokens, metavar="N", help="train on this many, such as 10T; default 1T"
    )
    for key, (placeholder, text) in SERVICE_FLAGS.items():
        group.add_argument(f"--{key.replace('_', '-')}", type=quantities.plain, metavar=placeholder, help=text)


def with_flags(scenario: fabricalc.Scenario, args: argparse.Namespace) -> fabricalc.Scenario:
    if not hasattr(args, "model"):
        return scenario
    changes = {f"inference.{key}": getattr(args, key) for key in SERVICE_FLAGS} | {"training.tokens": args.tokens}
    described = _with_given(scenario, args.pool, changes)
    pool = Target(described, args.pool)
    # `plan FILE --model M` has always added a training job, even to a file that only serves.
    is_service = any(getattr(args, key) is not None for key in SERVICE_FLAGS) or (
        args.run.__name__ == "size" and pool.has("inference")
    )
    serves_only = pool.has("inference") and not pool.has("training")
    work = "inference" if serves_only and (is_service or args.model is None) else "training"
    model = args.model and _model(args.model)
    return _with_given(described, args.pool, {f"{work}.model": model, f"{work}.precision": args.precision})


def _model(text: str) -> object:
    return fabricalc.read_model(Path(text)).to_dict() if text.lower().endswith(".json") else quantities.parsed(text)


def _with_given(described: fabricalc.Scenario, name: str | None, changes: dict[str, object]) -> fabricalc.Scenario:
    pool = Target(described, name)
    given = {pool.path(path): value for path, value in changes.items() if value is not None}
    return fabricalc.with_values(described, given)
