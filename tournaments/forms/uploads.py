"""A file on its way in, and the choices that say how to read it."""

import base64
import binascii
import zlib
from pathlib import PurePath
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.engine.limits import MAX_FILE_BYTES, MAX_NAME_LENGTH, MAX_ROUNDS
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.decoding import CodePage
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
        return self._differs_from_shown("encoding") or self._differs_from_shown("sheet")

    def _differs_from_shown(self, name: str) -> bool:
        chosen = self.cleaned_data[name]
        if not chosen or f"shown_{name}" not in self.data:
            return False
        return bool(chosen != self.cleaned_data[f"shown_{name}"])

    @property
    def file_stem(self) -> str:
        """A name for a tournament that has no other."""
        file = self.cleaned_data["file"]
        return PurePath(file.name).stem[:MAX_NAME_LENGTH] if file else ""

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
        sheet = upload.sheet
        super().__init__(initial={"encoding": upload.encoding, "sheet": sheet.name if sheet else None})
        sheets = sheet.choices if sheet else ()
        self.has_sheets = bool(sheets)
        self.has_code_pages = bool(upload.code_pages)
        self.read_as = _read_as(upload)
        fields: Any = self.fields
        fields["encoding"].choices = [(page.encoding, _spelling(page)) for page in upload.code_pages]
        fields["sheet"].choices = [(name, name) for name in sheets]
        if len(sheets) > 1:
            fields["sheet"].help_text = gettext("The workbook has several sheets. Only this one is read.")


def _spelling(page: CodePage) -> str:
    return format_html("<span><bdi>{}</bdi> <small>{}</small></span>", page.sample, say(page.name))


def _read_as(upload: Upload) -> str:
    for page in upload.code_pages:
        if page.encoding == upload.encoding:
            text = gettext("The file is not Unicode, so it was read as %(encoding)s. That gives “%(name)s”.")
            return text % {"encoding": say(page.name), "name": page.sample}
    return ""


class RoundsForm(Form):
    """A chess file may not say how many rounds are to come."""

    rounds = forms.IntegerField(min_value=1, max_value=MAX_ROUNDS, required=False)

    @property
    def chosen(self) -> int | None:
        return self.cleaned_data["rounds"] if self.is_valid() else None
