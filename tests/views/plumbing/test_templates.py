"""Pages are sent without their templates' indentation."""

from tests.made_up import started


def test_a_page_has_no_indented_line(client, store):
    page = client.get(store(started(4)).get_absolute_url()).text
    assert "\n<tr" in page
    assert "\n  <" not in page


def test_typed_text_keeps_its_indentation(organiser):
    names = "Ana\n   ana"
    refused = organiser.post("/new/", {"name": "Cup", "preset": "club", "names": names})
    assert names in refused.text
