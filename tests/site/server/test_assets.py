import re

import pytest
from django.contrib.staticfiles import finders

from phudge_site.server import assets
from tests.support.servers import ROOT


@pytest.fixture
def release(settings, tmp_path):
    """Start afresh, as a new process would, with one module that has this content."""
    settings.PHUDGE_DATA = tmp_path / "data"
    settings.STATICFILES_DIRS = [tmp_path / "static"]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    (tmp_path / "static").mkdir()

    def forget():
        for cached in (assets._sources, assets._digest, finders.get_finder):
            cached.cache_clear()

    def release(content):
        (tmp_path / "static" / "imported.js").write_text(content)
        forget()
        return assets.VersionedStorage().url("main.js"), assets._collect()

    yield release
    forget()


def test_a_change_to_one_file_gives_every_file_a_new_address(release):
    first, _ = release("one")
    assert release("one")[0] == first
    assert release("two")[0] != first


def test_old_versions_do_not_pile_up(release):
    for content in ("one", "two", "three", "four"):
        _, folder = release(content)
    assert (folder / "imported.js").read_text() == "four"
    assert len(list(folder.parent.iterdir())) == 2


def test_a_script_is_served_without_its_comments(release):
    _, folder = release('/** Why. */\nconst words = "two  // spaces"; // How.\n')
    assert (folder / "imported.js").read_text() == 'const words="two  // spaces";'


def test_no_script_has_one_template_literal_inside_another():
    """The minifier takes the inner one for code, and drops its spaces."""
    nested = re.compile(r"\$\{(?:[^{}`]|\{[^{}`]*\})*`")
    assert nested.search("`a ${f({ b }) ? `c d` : e}`")
    scripts = list((ROOT / "static" / "js").rglob("*.js"))
    assert scripts
    assert [path.name for path in scripts if nested.search(path.read_text("utf-8"))] == []


def test_a_stylesheet_is_served_with_those_that_it_imports_in_their_places(release, tmp_path):
    sheets = {"all": '@import "b.css";\n@import "a.css";\ni {}', "b": "b {}"}
    sheets["a"] = "/* One,\n   two. */\na {\n  /* Three. */\n  & :is(u) {}\n}"
    for name, styles in sheets.items():
        (tmp_path / "static" / f"{name}.css").write_bytes(styles.encode())
    _, folder = release("")
    assert (folder / "all.css").read_text() == "b {}\na {\n& :is(u) {}\n}\ni {}"
