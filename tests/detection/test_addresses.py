"""The grammar of postal addresses: what it finds, where it stops, and what it leaves alone."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leakward import detect
from leakward.detection.addresses import unlabelled_addresses
from leakward.detection.search import WINDOW

ADDRESSES = [
    "48 Juniper Street",
    "7 Larch Rd",
    "1520 N. Tamarack Ave., Apt. 4B, Boise, ID 83702-1144",
    "310 West 57th Street, 12th Floor, New York, NY 10019, USA",
    "905 Fenwick Blvd NW Suite 210",
    "48 1/2 St. Anne's Road",
    "4417 Heron Cove",
    "2716 County Road 12",
    "355 S 1200 E, Provo, UT 84606",
    "812 Calloway, Dayton, OH 45402",
    "4417 HERON COVE APT 3, TAMPA FL 33602",
    "4417 heron cove, tampa, fl 33602",
    "Suite 300, 77 Quarry Road, Guelph, ON N1H 3A4, Canada",
    "P.O. Box 417, Moab, Utah 84532",
    "RR 2 Box 152, Elkins, WV 26241",
    "PSC 417, Box 2210, APO AE 09012",
    "USS Larkspur\nFPO AP 96601",
    "Flat 2, Rose Court, 14 Tanner Street, Leeds LS6 2QT",
    "Rose Cottage, 3 Mill Lane, Stoke-on-Trent, ST4 2DE",
    "Mill Lane, Otley, LS21 1AA",
    "9 Broadmead, Bristol BS1 3HA",
    "Unit 5, 22 Banksia Pde, Coogee NSW 2034",
    "3/41 Wattle Cres, Bendigo VIC 3550, Australia",
    "12 bis rue des Tanneurs, 69002 Lyon",
    "8, avenue Jean Moulin, 75014 Paris Cedex 14, France",
    "Calle de la Encina, 27, 3º B, 28004 Madrid",
    "Av. Los Pinos 1450, Lima, Perú",
    "Rua das Acácias, 215, Apto 31, Campinas - SP, 13025-320",
    "Via dei Gelsi 14, 20121 Milano (MI)",
    "ul. Klonowa 12/4, 00-591 Warszawa",
    "Birkenstraße 17a, 60311 Frankfurt am Main",
    "Birkenstr. 17",
    "Ulmer Straße 9, 86154 Augsburg, Germany",
    "Am Mühlbach 3, 79098 Freiburg",
    "Esdoornlaan 41, 3512 AB Utrecht",
    "Björkvägen 8, 112 34 Stockholm",
    "Koivukatu 5, 00100 Helsinki",
    "Akácfa utca 12",
    "ул. Садовая, д. 14",
    "Flat 302, Sai Residency, 4th Cross, Indira Nagar, Bengaluru, Karnataka 560038",
    "H.No. 12-3-45, Near Clock Tower, Gandhi Road, Guntur - 522002",
    "B-204, Shanti Kunj Society, Andheri East, Mumbai 400069, India",
    "Plot No. 17, Sector 21, Gurugram, Haryana, PIN 122016",
    "Blk 418 Bedok North Ave 2 #07-113 Singapore 460418",
    "48 Juniper Street\nApt 9\nSalem, OR 97301\nUnited States",
]


def marked(text):
    """The text with marks around the addresses that are found in it."""
    for found in reversed(detect(text)):
        if found.category == "address":
            text = f"{text[: found.start]}«{text[found.start : found.end]}»{text[found.end :]}"
    return text


@pytest.mark.parametrize("address", ADDRESSES)
def test_an_address_is_found_whole_with_no_label(address):
    for frame in ("{}", "We drove from {} and came home.", "It came from {}. Nobody was in.", "Mira Voss\n{}\nThanks"):
        assert marked(frame.format(address)) == frame.format(f"«{address}»")


@pytest.mark.parametrize(
    "example",
    [
        "«48 Juniper Street», call 415 555 0132",
        "«48 Juniper Street, Salem», 415 555 0132",
        "«48 Juniper Street, Salem», 415-555-0132",
        "«48 Juniper Street», Phone: none",
        "«48 Juniper Street», Maria Voss",
        "«48 Juniper Street», Voss said.",
        "«48 Juniper Street, Salem, OR 97301», Mira Voss",
        "«48 Juniper Street, Salem, OR», since 2019",
        "«48 Juniper Street, Salem» in 2019",
        "«48 Juniper Street»\nMira Voss\n«7 Larch Road»",
        "She is at «48 Juniper St». Deliveries come on Monday.",
        "From «48 Juniper Street» to «7 Larch Road».",
        "«48 Juniper Street<br>Salem, OR 97301»<br>Open daily",
        "Address: «48 Juniper Street, Salem», Maria Voss",
        "Address: «48 Juniper Street, Salem» Phone 4155550132",
        "Address: «Plot 9, Tulsi Nagar, Kota, Rajasthan»\nPIN Code: 324005",
    ],
)
def test_an_address_ends_where_something_else_starts(example):
    assert marked(re.sub("[«»]", "", example)) == example


@pytest.mark.parametrize(
    "example",
    [
        "i live at «12 juniper street» with my dog",
        "ship to «963 heron cove» please",
        "my address is «1234 el camino real, palo alto»",
        "Her address is «14 Broadmead».",
        "**Shipping address:**\n«6 Alder Row\nOtley\nLS21 1AA»\n\nThank you",
        "Address: «Mill Lane, Otley»",
        "पता: «मकान नंबर 12, शांति नगर, जयपुर, राजस्थान 302001» है।",
        "ঠিকানা: «১২ রবীন্দ্র সরণি, কলকাতা ৭০০০০১»",
    ],
)
def test_a_label_vouches_for_what_would_not_count_alone(example):
    assert marked(re.sub("[«»]", "", example)) == example


@pytest.mark.parametrize(
    "text",
    [
        "3 Easy Ways",
        "5 Star Place",
        "2 TB Hard Drive",
        "Section 4 Main Street Lending",
        "The 2008 Wall Street crash",
        "502 Bad Gateway",
        "the Stride Max 275 Summit Trail shoes",
        "2008-04-01  Mira Park  <mira@fernpost.net>",
        "Copyright:\n 1991-1998, Mira G. Lane\n 2021 Owen Lane",
        "Free Software Foundation, Inc., 51 Franklin Street, Fifth Floor, Boston, MA 02110-1301 USA",
        "Free Software Foundation, Inc., 59 Temple Place, Suite 330, Boston, MA 02111-1307 USA",
        "Daniela 25, Agatha Christie 10, Garantie 2, Speicherplatz 256",
        "You earned 1250 Reward Points.",
        "10 Hidden Beaches, 7 National Parks",
        "Top 10 Mountain Trails",
        "Upgrade to 100 GB Google Drive",
        "a 4 lane road and a 2 way street",
        "it is 5 minutes down the road",
        "We ship to 15 European Countries",
        "Sent via Outlook 365",
        "Test Suite 3, Phase 2, Block 7",
        "Unit 4, Lesson 2, Reading Skills",
        "plot 2 shows the loss",
        "Apollo 11, Florida, 1969",
        "3 New Users, ID 48213",
        "Server address: 2 Replicas",
        "The base address is 4096 Bytes",
        "Fixed in 2.4 Release Branch (#1234)",
        "for (i = 0; i < 12; i++) { st = road[3]; }",
        "Meet at 10:30 Main Street entrance",
        "It costs $45 Market Street wide",
    ],
)
def test_lookalikes_are_left_alone(text):
    assert marked(text) == text


@pytest.mark.parametrize(
    ("text", "confidence"),
    [
        ("48 Juniper Street", "medium"),
        ("Address: 48 Juniper Street", "medium"),
        ("Home address: 48 Juniper Street\nSalem, OR 97301", "high"),
    ],
)
def test_only_a_label_with_no_other_meaning_gives_high_confidence(text, confidence):
    assert [found.confidence for found in detect(text)] == [confidence]


@pytest.mark.parametrize("offset", range(-18, 2, 3))
def test_an_address_is_found_across_the_windows_of_a_long_text(offset):
    text = "." * (WINDOW + offset - 1) + " 48 Juniper Street" + " and so on" * 20
    assert [text[found.start : found.end] for found in detect(text)] == ["48 Juniper Street"]


PIECES = sorted({piece for address in ADDRESSES for piece in re.split(r"(\W)", address)})


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from([*PIECES, "Address:", "d'", "İ", "\ud800", "²"]), max_size=16), st.sampled_from(["", " "])
)
def test_spans_are_in_order_and_trimmed_whatever_the_text(pieces, gap):
    text, reached = gap.join(pieces), 0
    for found, _ in unlabelled_addresses(text):
        assert reached <= found.start < found.end <= len(text)
        assert text[found.start : found.end] == text[found.start : found.end].strip(" ,\n")
        reached = found.end
