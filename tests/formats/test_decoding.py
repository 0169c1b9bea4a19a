import pytest

from tests.formats.encoded_lists import NAMES_BY_ENCODING, encoded_list
from tests.formats.trf_samples import player
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.decoding import assumed_encoding, possible_code_pages, text_of


@pytest.mark.parametrize("encoding", NAMES_BY_ENCODING)
def test_the_right_code_page_is_offered_with_one_of_the_names(encoding):
    samples = dict(possible_code_pages(encoded_list(encoding)))
    assert samples[encoding] in NAMES_BY_ENCODING[encoding]
    assert samples["mac_roman"] not in NAMES_BY_ENCODING[encoding]


@pytest.mark.parametrize(
    "text",
    [
        "Zgłoszenia\n\nImię;Klub\nJosé;Łódź\nPaweł;Łódź",
        "Paweł",
        "\n".join(["012 Łódź", "022 Łódź", player(1, "Paweł", "0.0")]),
    ],
)
def test_the_sample_is_a_name_that_tells_the_code_pages_apart(text):
    assert dict(possible_code_pages(text.encode("cp1250")))["cp1250"] == "Paweł"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_nothing_is_assumed_of_unicode(encoding):
    data = "Paweł".encode(encoding)
    assert (text_of(data), assumed_encoding(data), possible_code_pages(data)) == ("Paweł", "", [])


def test_a_byte_order_mark_outranks_the_named_encoding():
    assert text_of("Paweł".encode("utf-16"), "cp1251") == "Paweł"


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [
        ("utf-8", "Line 2: This is not text in the encoding “utf-8”"),
        ("klingon", "“klingon” is not a known encoding"),
        ("base64", "“base64” is not a known encoding"),
    ],
)
def test_an_encoding_that_does_not_fit_is_refused(encoding, cause):
    with pytest.raises(Refusal, match=cause):
        text_of("Ana\nPaweł".encode("cp1250"), encoding)
