import os
import struct
import zlib
from pathlib import Path

import pytest

from leakward.model.errors import InputError
from tests.datasets.images.pictures import photo, save


def spots(report):
    return {
        spot.where: (spot.kind, spot.detail.removeprefix(spot.where).split(": ")[-1]) for spot in report.blind_spots
    }


def claiming(side):
    png = Path("train/a.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.filterwarnings("error")
def test_what_cannot_be_read_is_a_blind_spot_and_the_rest_is_compared(compare):
    Path("test/text.jpg").write_text("Not found")
    Path("test/phone.heic").write_bytes(b"\0\0\0\x18ftypheic")
    Path("test/short.png").write_bytes(Path("train/a.png").read_bytes()[:500])
    Path("test/large.png").write_bytes(claiming(10_000))
    Path("test/bomb.png").write_bytes(claiming(100_000))
    Path("test/long.png").touch()
    os.truncate("test/long.png", 2**28 + 1)
    os.mkfifo("test/pipe.png")
    Path("test/gone.png").symlink_to("nowhere")
    save("test/moving.gif", photo(3), save_all=True, append_images=[photo(4)])
    save("test/copy.png", photo(1))
    report = compare()
    assert spots(report) == {
        "test/text.jpg": ("unreadable_image", "it is not in a format that can be read."),
        "test/phone.heic": ("unreadable_image", "it is not in a format that can be read."),
        "test/short.png": ("unreadable_image", "it is damaged or cut short."),
        "test/large.png": ("oversized_image", "it has more than 70,000,000 pixels."),
        "test/bomb.png": ("oversized_image", "it has more than 70,000,000 pixels."),
        "test/long.png": ("oversized_image", "it is larger than 256 MiB."),
        "test/pipe.png": ("unreadable_image", "it is not a regular file."),
        "test/gone.png": ("unreadable_image", "No such file or directory."),
        "test/moving.gif": ("unread_frames", " has several frames, and only the first was compared."),
    }
    assert report.stats == {"train_images": 1, "test_images": 3, "exact_copies": 1, "near_copies": 0}


@pytest.mark.parametrize("only", ["train/a.png", "test/other.png"])
def test_a_folder_with_nothing_readable_does_not_pass(compare, only):
    Path(only).write_bytes(b"")
    assert compare().verdict == "incomplete"


def test_links_are_followed_once_and_other_files_are_passed_over(compare):
    save("store/b.png", photo(3))
    save("train/.ipynb_checkpoints/b.png", photo(2))
    Path("train/labels.csv").touch()
    for name, target in {"linked": "../store", "loop": ".", "up": "..", "self": "self"}.items():
        Path("train", name).symlink_to(target)
    report = compare()
    assert (report.stats["train_images"], report.verdict) == (2, "pass")


def test_a_folder_that_cannot_be_listed_is_a_blind_spot(compare, monkeypatch):
    save("train/private/b.png", photo(3))
    iterdir = Path.iterdir

    def refusing(path):  # permissions would not stop root
        if path.name == "private":
            raise PermissionError(13, "Permission denied")
        return iterdir(path)

    monkeypatch.setattr(Path, "iterdir", refusing)
    assert spots(compare()) == {"train/private": ("unreadable_image", "Permission denied.")}
    with pytest.raises(InputError, match="train/private: cannot be read: Permission denied"):
        compare("train/private")


def test_a_file_that_goes_during_the_run_is_named(compare):
    save("test/b.jpg", photo(1))
    with pytest.raises(InputError, match=r"test/b\.jpg: changed while"):
        compare(progress=lambda doing, *_: doing == "Indexing" and Path("test/b.jpg").unlink())


@pytest.mark.parametrize(
    ("train", "test", "message"),
    [
        ("missing", "test", "missing: no such folder"),
        ("train", "test/other.png", "test/other.png: is not a folder"),
        ("train", "empty", "empty: holds no images"),
        ("train", "alias", "are the same folder"),
        (".", "test", "test is inside ."),
        ("train", ".", "train is inside ."),
    ],
)
def test_unusable_folders_are_refused(compare, train, test, message):
    Path("empty").mkdir()
    Path("alias").symlink_to("train")
    with pytest.raises(InputError, match=message):
        compare(train, test)
