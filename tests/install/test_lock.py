"""The development lock, against what pyproject.toml asks for."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]


def requirements_on(python, lines):
    environment = {"python_version": python, "python_full_version": f"{python}.0"}
    parsed = (Requirement(line) for line in lines if not line.startswith("#"))
    return [each for each in parsed if not each.marker or each.marker.evaluate(environment)]


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
def test_every_requirement_has_a_pin_that_satisfies_it(python):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    wanted = requirements_on(python, project["dependencies"] + extras["dev"] + extras["train"])
    locked = requirements_on(python, (ROOT / "requirements-dev.txt").read_text().splitlines())
    pins = {pin.name: [clause.version for clause in pin.specifier] for pin in locked}
    unmet = [str(w) for w in wanted if not any(w.specifier.filter(pins.get(canonicalize_name(w.name), [])))]
    assert not unmet, "Run scripts/lock."
