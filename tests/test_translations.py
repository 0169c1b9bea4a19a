import ast
import gettext
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.conf import settings

from tests.made_up import A, C, enter, started
from tests.pages import text
from tests.showcase import showcase

ROOT = Path(__file__).resolve().parents[1]
LANGUAGES = [code for code, _ in settings.LANGUAGES if code != "en"]
in_each_language = pytest.mark.parametrize("language", LANGUAGES)


def catalogue(language, root=ROOT / "swissapp"):
    return root / "locale" / language / "LC_MESSAGES" / "django.po"


def entries(path):
    """Each entry after the header, as its English forms and its translated forms."""
    found = []
    for block in path.read_text("utf-8").strip().split("\n\n")[1:]:
        english, translated = (
            tuple(
                ast.literal_eval(f"({each})") for each in re.findall(rf'(?m)^{key}\S* ((?:".*"\n?)+)', block)
            )
            for key in ("msgid", "msgstr")
        )
        if context := re.search(r'(?m)^msgctxt "(.*)"', block):
            english = (f"{context[1]}\x04{english[0]}",)  # as a compiled catalogue stores it
        found.append((english, translated))
    assert found
    return found


@in_each_language
def test_no_entry_is_untranslated_or_fuzzy(language):
    assert [english for english, translated in entries(catalogue(language)) if not all(translated)] == []
    assert re.findall(r"(?m)^#,.*fuzzy", catalogue(language).read_text("utf-8")) == []


@in_each_language
def test_every_translation_keeps_the_placeholders_and_the_markup(language):
    def marks(sentence):
        return sorted(re.findall(r"%(?:\(\w+\)\w)?|</?\w+>", sentence))

    assert [
        form
        for english, translated in entries(catalogue(language))
        for form in translated
        if marks(form) != marks(english[-1])
    ] == []


@in_each_language
def test_the_compiled_catalogue_matches_its_source(language):
    with catalogue(language).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for english, translated in entries(catalogue(language)):
        if len(english) == 1:
            assert (compiled.gettext(*english),) == translated
        else:
            assert [compiled.ngettext(*english, count) for count in (1, 2)] == [translated[0], translated[-1]]


def test_the_catalogues_hold_every_string_marked_in_the_source(tmp_path):
    if shutil.which("xgettext") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no GNU gettext on PATH.")
    for folder in ("swissapp", "tournaments", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("locale", "*.pyc"))
    (tmp_path / "locale").mkdir()
    # Without settings, makemessages writes to the copy and not to the real catalogues.
    bare = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    subprocess.run(
        [sys.executable, "-m", "django", "makemessages", "-l", "de"], cwd=tmp_path, env=bare, check=True
    )
    marked = dict(entries(catalogue("de", tmp_path))).keys()
    for language in LANGUAGES:
        assert marked - dict(entries(catalogue(language))).keys() == set(), "Run scripts/translate."


@pytest.mark.parametrize(
    ("accepted", "language", "heading"),
    [
        ("es-MX,en;q=0.5", "es", "Emparejamiento rápido"),
        ("it,fr;q=0.8", "fr", "Appariement rapide"),
        ("de-CH", "de", "Schnellauslosung"),
        ("ja", "ja", "かんたん組み合わせ"),
        ("fi", "en", "Quick pairing"),
    ],
)
def test_the_language_follows_the_browser(client, db, accepted, language, heading):
    response = client.get("/quick/", headers={"Accept-Language": accepted})
    assert f'<html lang="{language}">' in response.content.decode()
    assert heading in text(response)


def test_the_switch_overrules_the_browser_and_is_remembered(client, db):
    german = {"Accept-Language": "de"}
    switched = client.get("/language/?language=fr&next=/quick/", headers=german, follow=True)
    assert "Appariement rapide" in text(switched)
    assert "Se connecter" in text(client.get("/", headers=german))


def test_a_refusal_of_the_engine_is_translated_with_the_words_inside_it(organiser, store):
    tournament = store(enter(started(4, "club"), A, C, "a"))
    response = organiser.post(f"{tournament.manage_url}rounds/1/close/", headers={"Accept-Language": "de"})
    assert "Runde 1 lässt sich nicht abschließen. Es fehlen Ergebnisse: Brett 2 (B – D)." in text(response)


def test_the_history_is_in_the_language_of_its_reader_and_not_of_its_writer(organiser, store):
    manage = store(started(4)).manage_url
    penalty = {"form": "adjust", "adjust-points": "-1", "adjust-reason": "Handy"}
    organiser.post(f"{manage}teams/1/", penalty, headers={"Accept-Language": "de"})
    for language, line in (("es", "A recibió -1: Handy"), ("ja", "Aに-1を適用：Handy")):
        assert line in text(organiser.get(f"{manage}history/", headers={"Accept-Language": language}))


def numbers_for_machines(page):
    """The numbers with a separator in them, in every attribute that is not read out to people."""
    return [
        (name, number)
        for name, value in re.findall(r' ([\w-]+)="([^"]*)"', page)
        if name not in ("title", "aria-label", "alt")
        for number in re.findall(r"\d+(?:[.,\xa0\u202f]\d+)+", value)
    ]


def test_every_page_renders_in_each_language_and_localises_no_number_in_an_attribute(organiser, owner):
    compared = 0
    for name, url in showcase(owner).items():
        english = organiser.get(url, follow=True)
        numbers = numbers_for_machines(english.content.decode())
        compared += len(numbers)
        for language in LANGUAGES:
            response = organiser.get(url, headers={"Accept-Language": language}, follow=True)
            page = response.content.decode()
            assert response.status_code == (404 if name == "missing" else 200), (name, language)
            assert f'<html lang="{language}">' in page, (name, language)
            assert text(response) != text(english), (name, language)
            assert numbers_for_machines(page) == numbers, (name, language)
    assert compared
