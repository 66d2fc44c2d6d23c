"""Numbered lists to pick from, and forms that are filled in a question at a time."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from toprench.cli.client.choice_form import ChoiceForm, FormField, Picked, Value
from toprench.cli.client.play.orders import order_in
from toprench.cli.environment import Environment
from toprench.cli.folding import fold
from toprench.cli.line.keyboard import KEYBOARD

_F = TypeVar("_F", bound=ChoiceForm)
_T = TypeVar("_T")


class Left(Exception):
    """The player has typed `quit`, or the input has ended."""


def pick(env: Environment, titles: Mapping[_T, str], default: _T | None = None) -> _T:
    """Ask for one of these, by its number, name or title. Raises `Left`."""
    answers: dict[str, _T] = {}
    question = env.words("play.menu.ask")
    if default is not None:
        answers[""] = default
        question = env.words("forms.ask", value=titles[default])
    for number, (value, title) in enumerate(titles.items(), 1):
        env.say(f"{number:3}. {title}")
        names = (value,) if isinstance(value, str) else ()
        answers |= dict.fromkeys((str(number), *names, fold(title)), value)
    while True:
        env.say(question)
        line = KEYBOARD.read_line()
        if line is None or order_in(line) == ("quit", ""):
            raise Left
        if fold(line) in answers:
            return answers[fold(line)]
        env.say(env.words("play.no-such-number", count=len(titles)))


def fill_in(env: Environment, make: Callable[[Picked], _F]) -> _F:
    """Ask for each field in turn. An answer may change the fields after it. Raises `Left`."""
    picked: dict[str, Value] = {}
    while True:
        form = make(picked)
        field = next((each for each in form.fields if each.name not in picked), None)
        if field is None:
            return form
        picked[field.name] = _ask(env, field)


def revise(env: Environment, make: Callable[[Picked], _F], picked: Picked) -> _F:
    """List a form that is filled in already, and change its fields until Enter. Raises `Left`."""
    while True:
        form = make(picked)
        env.say("\n".join(filter(None, [form.note, form.problem])))
        titles = {at: f"{f.label}: {f.texts[f.value]}" for at, f in enumerate(form.fields)}
        accepted = len(titles)
        if form.problem:
            at = pick(env, titles)
        else:
            at = pick(env, titles | {accepted: env.words("forms.accept")}, accepted)
        if at == accepted:
            return form
        picked = {**picked, form.fields[at].name: _ask(env, form.fields[at])}


def _ask(env: Environment, field: FormField) -> Value:
    env.say(f"\n{field.label}. {field.about}".rstrip())
    return pick(env, field.texts, field.value)
