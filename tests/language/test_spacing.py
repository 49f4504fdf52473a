import pytest

from cloze_ai.language.spacing import is_tokenised, restore_spacing


@pytest.mark.parametrize(
    ("tokenised", "natural"),
    [
        ("Hej , du !", "Hej, du!"),
        ('Hon sa " ja " ( igen ) .', 'Hon sa "ja" (igen).'),
        ("I do n't know , it 's late .", "I don't know, it's late."),
        ("Vi vann med 3 – 1 (igen).", "Vi vann med 3 – 1 (igen)."),
    ],
)
def test_restored(tokenised, natural):
    assert restore_spacing(tokenised) == natural


def test_a_hole_does_not_make_text_tokenised():
    assert is_tokenised("Det regnar .\nVi går hem .")
    assert not is_tokenised("It rained. We left. They won by a . Nobody came.")
