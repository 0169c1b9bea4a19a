"""Templates are indented for their readers. On a long page that would be half of what is compressed and sent."""

from django.template import Origin
from django.template.loaders import filesystem


class UnindentingLoader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        lines = super().get_contents(origin).splitlines(keepends=True)
        return "".join(line.lstrip(" ") for line in lines)
