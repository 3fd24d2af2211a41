from xml.etree import ElementTree

from caracole.render.svg import document, element, number


def test_text_and_attribute_values_stay_text():
    typed = "<b>\"巧\" & 'x'</b> ]]>"
    root = ElementTree.fromstring(document(9, 9, [element("text", typed, id=typed)], title=typed))
    title, text = root
    assert (title.text, text.text, text.get("id"), len(text)) == (typed, typed, typed, 0)


def test_characters_that_xml_forbids_are_dropped():
    picture = document(9, 9, [], title="a\x00\x1b\ud800\uffffb😀")
    assert ElementTree.fromstring(picture.encode())[0].text == "ab😀"


def test_attribute_names_are_spelled_as_in_svg():
    line = element("line", stroke_width=1.5, class_="cut", fill=None)
    assert str(line) == '<line stroke-width="1.5" class="cut"/>'


def test_numbers_are_brief():
    assert [number(value) for value in (0, 100, 2.5, 1 / 3)] == ["0", "100", "2.5", "0.33"]
