"""Retrains the models in src/sitelore/addresses/models: python -m tools.train_addresses [MODEL...]"""

import sys

from sitelore.addresses.conventions import Conventions, model_names
from sitelore.addresses.hmm import Parameters
from sitelore.addresses.models import save
from sitelore.addresses.tokens import Tokenizer
from sitelore.language.wordlists import languages_with
from tools.address_model.estimate import Counts
from tools.address_model.generator import Generator

SAMPLES = 100_000  # for each language that has templates


def train(model: str, samples: int = SAMPLES) -> Parameters:
    conventions = Conventions(model)
    counts = Counts(Tokenizer(conventions))
    for language in conventions.languages:
        if language in languages_with("addresses/templates"):
            generator = Generator(language, seed=1)
            for _ in range(samples):
                counts.add(language, generator.sample())
    return counts.parameters()


def main() -> None:
    for model in sys.argv[1:] or sorted(set(model_names().values())):
        parameters = train(model)
        save(model, parameters)
        print(f"{model}: {len(parameters.states)} states", file=sys.stderr)


if __name__ == "__main__":
    main()
