import pytest

from gmscreen.dice.faces import FUDGE, read_face
from gmscreen.refusal import Refusal


@pytest.mark.parametrize(
    ("sides", "typed", "face"),
    [
        (100, "00", 100),
        (100, "0", 100),
        (100, "100", 100),
        (100, "07", 7),
        (10, "0", 10),
        (20, " 20 ", 20),
        (FUDGE, "0", 0),
        (FUDGE, "−", -1),
        (FUDGE, "+", 1),
    ],
)
def test_faces_are_read_as_dice_print_them(sides, typed, face):
    assert read_face(sides, typed) == face


@pytest.mark.parametrize("typed", ["0", "21", "-1", "", "seven", "1.5", "٣", "9" * 5000])
def test_an_impossible_face_is_refused(typed):
    with pytest.raises(Refusal, match="A d20 shows 1 to 20"):
        read_face(20, typed)
