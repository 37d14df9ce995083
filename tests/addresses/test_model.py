import subprocess
import sys
from itertools import product
from math import exp, prod

import pytest

from sitelore.addresses.hmm import EDGE, OUTSIDE, HiddenMarkovModel, Parameters, State
from sitelore.addresses.models import index
from tools.train_addresses import build_index, train

MOVES = [[0.7, 0.3, 0.0], [0.0, 0.0, 1.0], [0.8, 0.2, 0.0]]  # outside, street, house
EMISSIONS = [
    {"x:name": 0.3, "x:number": 0.2},
    {"x:name": 0.9, "x:number": 0.1},
    {"x:number": 0.8, "x:name": 0.2},
]


def toy_model():
    def state(role, index):
        moves = [(target, share, 0) for target, share in enumerate(MOVES[index]) if share]
        return State(role, role == "street", index, {"x": moves, "edge": [m for m in moves if m[0] == 0]})

    emissions = [{"": 0.0, EDGE: 1.0} | table for table in EMISSIONS]
    states = [state(role, index) for index, role in enumerate((OUTSIDE, "street", "house"))]
    return HiddenMarkovModel(Parameters(states, emissions, [{"": 1.0}]))


def test_viterbi_and_forward_backward_agree_with_trying_every_path():
    classes = ["x:number", "x:name", "x:number", "x:name"]
    paths = {
        path: prod(MOVES[a][b] for a, b in zip((0, *path), (*path, 0), strict=True))
        * prod(EMISSIONS[state][name] for state, name in zip(path, classes, strict=True))
        for path in product(range(3), repeat=len(classes))
    }
    (span,) = toy_model().decode([f" {name}" for name in classes])
    assert max(paths, key=paths.get) == (0, 1, 2, 0)
    assert (span.first, span.roles) == (1, ("street", "house"))
    assert 1 / (1 + exp(-span.log_odds)) == pytest.approx(
        sum(p for path, p in paths.items() if path[2]) / sum(paths.values())
    )


@pytest.mark.parametrize("model", ["ru", "fr", "fallback"])
def test_training_is_repeatable(model):
    assert train(model, samples=300) == train(model, samples=300)


def test_the_index_is_that_of_the_packs():
    assert index() == build_index(), "run python -m tools.train_addresses"


def test_a_text_loads_only_the_model_that_it_needs():
    program = (
        "from sitelore.addresses import find_addresses, models\n"
        "load = models.load\n"
        "models.load = lambda name: print(name) or load(name)\n"
        "find_addresses('300041, Тула, проспект Ленина, 5', 'ru')\n"
        "find_addresses('Via Po 3, 10124 Torino', 'it')"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["ru", "it"]
