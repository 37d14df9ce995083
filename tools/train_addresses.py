"""Rebuilds src/sitelore/addresses/models from the packs: python -m tools.train_addresses [MODEL...]"""

import sys
from collections.abc import Callable, Iterable

from sitelore import packs
from sitelore.addresses import models
from sitelore.addresses.conventions import (
    PUBLISHED_POSTCODES,
    Conventions,
    country_settings,
    inverted,
    language_settings,
)
from sitelore.addresses.hmm import Parameters
from sitelore.addresses.tokens import Tokenizer
from tools.address_model.estimate import Counts
from tools.address_model.generator import Generator
from tools.address_model.words import published_postcodes

SAMPLES = 30_000  # for each language that has templates
SAMPLES_IN_MAIN_MODELS = 100_000  # that of a script's main language meets the most varied text


def build_index() -> models.Index:
    languages = packs.languages("addresses/settings")
    model_of = {pack.code: language_settings(pack.code).model or pack.code for pack in languages}

    def signs(of: Callable[[packs.Language], Iterable[str]]) -> models.Signs:
        return inverted((model_of[pack.code], *of(pack)) for pack in languages)

    def listed(pack: packs.Language, name: str, *kinds: str) -> list[str]:
        return [word for kind, *words in pack.entries(f"addresses/{name}") if kind in kinds for word in words]

    def likeliest_first(country: str, found: tuple[str, ...]) -> tuple[str, ...]:
        spoken = [model_of.get(language) for language in packs.country(country).languages]
        return tuple(sorted(found, key=[*spoken, *found].index))

    def countries_of(pack: packs.Language) -> tuple[str, ...]:
        return *pack.countries, *language_settings(pack.code).also_in

    countries = signs(countries_of)
    return models.Index(
        models=model_of,
        scripts={pack.code: pack.script for pack in languages},
        letters=inverted((code, *language_settings(code).letters) for code in model_of),
        words=signs(
            lambda pack: [
                *sorted(pack.words("addresses/street_types")),
                *listed(pack, "markers", "box", "post"),
            ]
        ),
        endings=signs(lambda pack: listed(pack, "endings", "compound", "compound_word", "street_name")),
        postcodes=signs(
            lambda pack: [form for c in countries_of(pack) for form in country_settings(c).postcode_forms]
        ),
        countries={country: likeliest_first(country, found) for country, found in countries.items()},
    )


def train(model: str, samples: int = 0) -> Parameters:
    conventions = Conventions(model)
    counts = Counts(Tokenizer(conventions))
    samples = samples or (SAMPLES_IN_MAIN_MODELS if packs.language(model).is_main else SAMPLES)
    for language in conventions.languages or [model]:
        if conventions.is_fallback or packs.language(language).has("addresses/templates"):
            generator = Generator(language, seed=1)
            for _ in range(samples):
                counts.add(language, generator.sample())
    return counts.parameters()


def main() -> None:
    heading = (
        "# Each country's postcode pattern, from Google's address data. tools/train_addresses.py writes it.\n"
    )
    patterns = "".join(f"{country} {pattern}\n" for country, pattern in published_postcodes().items())
    PUBLISHED_POSTCODES.write_text(heading + patterns, "utf-8")
    models.save("index", build_index())
    for model in sys.argv[1:] or [*sorted(set(models.index().models.values())), models.FALLBACK]:
        parameters = train(model)
        models.save(f"{model}.hmm", parameters)
        print(f"{model}: {len(parameters.states)} states", file=sys.stderr)


if __name__ == "__main__":
    main()
