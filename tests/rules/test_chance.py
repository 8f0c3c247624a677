from collections import Counter

from combat.rules.chance import Luck


def test_a_seed_repeats_its_dice_and_each_face_comes_a_third_of_the_time():
    first, second = Luck(1), Luck(1)
    faces = [first.die() for _ in range(9000)]
    assert faces == [second.die() for _ in range(9000)]
    counts = Counter(faces)
    assert set(counts) == {-1, 0, 1}
    assert all(2800 < count < 3200 for count in counts.values())
