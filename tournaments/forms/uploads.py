"""A file on its way in, and the choices that say how to read it."""

import base64
import binascii
import zlib
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.engine.limits import MAX_FILE_BYTES, MAX_NAME_LENGTH, MAX_ROUNDS
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.reading import check_size
from tournaments.formats.uploads import Upload
from tournaments.forms.base import Form, LinesField
from tournaments.presenters.text import say


class UploadForm(Form):
    """A file travels on in a hidden field until its preview is accepted, so that nothing is stored before."""

    file = forms.FileField(label=_("File"), required=False)
    text = LinesField(label=_("Or paste the list"), required=False)
    carried = forms.CharField(required=False)
    name = forms.CharField(max_length=MAX_NAME_LENGTH, required=False)
    encoding = forms.CharField(required=False)
    sheet = forms.CharField(required=False, strip=False)
    # The encoding and the sheet of the preview that was on the screen.
    shown_encoding = forms.CharField(required=False)
    shown_sheet = forms.CharField(required=False, strip=False)

    def content(self) -> bytes:
        data = self.cleaned_data
        if data["carried"]:
            content = _unpacked(data["carried"])
        elif data["file"]:
            content = data["file"].read()
        elif data["text"].strip("\r\n"):
            content = data["text"].encode("utf-8-sig")
        else:
            content = b""
        if not content:
            raise Refusal(gettext_noop("Choose a file first."))
        check_size(content)
        return content

    @property
    def asks_for_another_reading(self) -> bool:
        """Then whatever else was said in the preview was said of other rows, and nothing may be stored yet."""
        data = self.cleaned_data
        return any(
            data[name] and f"shown_{name}" in self.data and data[name] != data[f"shown_{name}"]
            for name in ("encoding", "sheet")
        )

    @staticmethod
    def carry(content: bytes) -> str:
        return base64.b64encode(zlib.compress(content, 1)).decode()


def _unpacked(carried: str) -> bytes:
    try:
        return zlib.decompressobj().decompress(base64.b64decode(carried), MAX_FILE_BYTES + 1)
    except (binascii.Error, ValueError, zlib.error):
        return b""


class SourceForm(Form):
    """Shows the other encodings and sheets. `UploadForm` takes the answer."""

    use_required_attribute = False

    encoding = forms.ChoiceField(label=_("Which spelling is right?"), widget=forms.RadioSelect)
    sheet = forms.ChoiceField(label=_("Sheet of the workbook"))

    def __init__(self, upload: Upload) -> None:
        sheets = upload.sheet.choices if upload.sheet else ()
        super().__init__(initial={"encoding": upload.encoding, "sheet": upload.sheet and upload.sheet.name})
        self.has_sheets = bool(sheets)
        self.has_code_pages = bool(upload.code_pages)
        self.read_as = ""
        fields: Any = self.fields
        fields["sheet"].choices = [(name, name) for name in sheets]
        if len(sheets) > 1:
            fields["sheet"].help_text = gettext("The workbook has several sheets. Only this one is read.")
        spellings = []
        for page in upload.code_pages:
            label = format_html("<span><bdi>{}</bdi> <small>{}</small></span>", page.sample, say(page.name))
            spellings.append((page.encoding, label))
            if page.encoding == upload.encoding:
                self.read_as = gettext(
                    "The file is not Unicode, so it was read as %(encoding)s. That gives “%(name)s”."
                ) % {"encoding": say(page.name), "name": page.sample}
        fields["encoding"].choices = spellings


class RoundsForm(Form):
    """A chess file may not say how many rounds are to come."""

    rounds = forms.IntegerField(min_value=1, max_value=MAX_ROUNDS, required=False)

    @property
    def chosen(self) -> int | None:
        return self.cleaned_data["rounds"] if self.is_valid() else None
