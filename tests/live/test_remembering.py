from jinja2 import Environment

from combat.live.remembering import for_anyone


def test_a_macro_is_drawn_once_for_everyone_and_a_name_stays_text():
    drawn = []
    source = (
        "{% macro m(who, name, n) %}{{ note(n) or '' }}{{ who }} {{ name }} {{ n }}{% endmacro %}"
    )
    module = Environment(autoescape=True).from_string(source, {"note": drawn.append}).module
    macro = for_anyone(module.m, 2)
    assert macro("a", "Ann", "<") == "a Ann &lt;"
    assert macro("b", "<i>'", "<") == "b &lt;i&gt;&#39; &lt;"
    assert macro("b", "Bo", 2) == "b Bo 2"
    assert drawn == ["<", 2]
