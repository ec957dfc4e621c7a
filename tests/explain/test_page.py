from xml.etree import ElementTree

from purereg.explain import explain

from .examples import X, Y


def test_typeset_numbers():
    assert "<mfrac><mn>29</mn><mn>14</mn></mfrac>" in explain(X, Y, "moment-system").html()
    tiny = explain([10**9 * value for value in X], Y).html()
    assert "<mn>2.07143</mn><mo>×</mo><msup><mn>10</mn>" in tiny


def test_a_line_can_wrap_before_its_result_and_only_matrices_and_tables_scroll():
    page = ElementTree.fromstring(explain(X, Y, "gradient-descent", learning_rate=0.05).html())
    lines = [
        ["".join(piece.itertext()) for piece in line]
        for line in page.findall(".//div[@class='pieces']")
    ]
    assert ["w0←0", "−0.05·(−263)", "=1330", "≈0.43333"] in lines
    for box in page.findall(".//div[@class='wide']"):
        assert box.findall("table") or box.findall("math/mtable")
