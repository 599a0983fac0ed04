from hypothesis import given
from hypothesis import strategies as st

from unbarb.text.offsets import utf16_converter


@given(st.text("a é😀𝐀\uffff\ud83d\ude00", max_size=30))
def test_an_offset_is_the_utf16_length_of_what_precedes_it(text):
    convert = utf16_converter(text)
    for offset in range(len(text) + 1):
        assert convert(offset) == len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2
