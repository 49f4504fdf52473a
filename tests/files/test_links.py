import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.files.links import public_link

SITE = "https://example.org"


@pytest.mark.parametrize(
    ("url", "typed", "own"),
    [
        ("https://me:pw@example.org/a", "/a", "/a"),
        ("https://me:p@w@example.org/a#access_token=x", "/a", "/a"),
        (f"{SITE}/a;jsessionid=1F/b?id=7", "/a/b", "/a/b?id=7"),
        (f"{SITE}/?p=1&API_KEY=x&author=eva", "/", "/?p=1&author=eva"),
        (f"{SITE}/?t=9f8a7b6c5d4e3f2a1b0c&page=2", "/", "/?page=2"),
        (f"{SITE}/wiki?curid=12", "/wiki?curid=12", "/wiki?curid=12"),
    ],
)
def test_a_query_stays_only_in_a_pages_own_address(url, typed, own):
    assert (public_link(url), public_link(url, is_own_address=True)) == (SITE + typed, SITE + own)


@pytest.mark.parametrize("url", ["javascript:x", "https://", "http://[", "https://me:p/w@host/"])
def test_what_is_no_web_address_gives_nothing(url):
    assert public_link(url) == ""


@given(st.text(), st.booleans())
def test_no_password_gets_through(start, is_own):
    url = f"https://me:x{start}HEMLIGT@example.org/a?token=HEMLIGT"
    assert "HEMLIGT" not in public_link(url, is_own_address=is_own)
