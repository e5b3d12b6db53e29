import numpy as np
import pytest
from scipy.linalg import fractional_matrix_power
from scipy.special import softmax

from assistant.styles.profile import WIDTH
from assistant.styles.twist.memory import Memory, Space
from assistant.styles.twist.settings import Settings
from tests.styles.twist.made_up import direction, examples, profile_of, style_profile

CLUSTERS = (0, 1, 0, 1)


def unit(vector):
    return vector / np.linalg.norm(vector)


@pytest.mark.parametrize(("task_share", "cluster_share"), [(0.3, 1), (1, 1), (0, 1), (0.6, 0.3)])
def test_scores_follow_equation_5(task_share, cluster_share):
    settings = Settings(task_share, cluster_share, 0.2, whitening=0)
    pool = [examples(direction(style), 23 + 10 * style, style) for style in range(4)]
    new = examples(direction(0) + direction(3), 13, 9)
    memory = Memory([profile_of(*each) for each in pool], CLUSTERS, settings)

    def query(read):
        return unit(read(*new).mean(0) - np.mean([read(*each).mean(0) for each in pool], axis=0))

    task = query(lambda x, y: y - x)
    instance = query(lambda x, y: y)
    logits = []
    for style, own in enumerate(memory.task.keys):
        cluster_key = unit(memory.task.keys[style % 2 :: 2].sum(axis=0))
        at_task = cluster_share * task @ cluster_key + (1 - cluster_share) * task @ own
        at_instance = instance @ memory.instance.keys[style]
        logits.append(task_share * at_task + (1 - task_share) * at_instance)
    expected = softmax(np.array(logits) / 0.2)
    np.testing.assert_allclose(memory.scores(profile_of(*new)), expected, atol=1e-4)


def test_queries_are_whitened_by_the_shrunk_covariance_within_styles():
    random = np.random.default_rng(0)
    rows = [random.normal(size=(9, 6)) * [9, 3, 1, 1, 1, 1] + style for style in range(3)]
    within = sum(size * np.cov(each.T) for size, each in zip((5, 10, 20), rows, strict=True))
    shrunk = within + 4 * np.trace(within) / 6 * np.eye(6)
    vector = random.normal(size=6)
    expected = unit(fractional_matrix_power(shrunk, -0.5) @ (vector - np.vstack(rows).mean(0)))
    space = Space(rows, [np.full(9, size) for size in (5, 10, 20)], Settings())
    np.testing.assert_allclose(space.query(vector), expected, atol=1e-9)


def test_a_style_between_two_draws_on_both():
    sharp = Settings(temperature=0.15)
    memory = Memory([style_profile(style) for style in range(4)], CLUSTERS, sharp)
    scores = memory.scores(profile_of(*examples(direction(1) + direction(2), 10, 7)))
    assert min(scores[[1, 2]]) > 5 * max(scores[[0, 3]])


def test_styles_that_cannot_be_told_apart_weigh_the_same():
    same = profile_of(np.ones((3, WIDTH)), np.ones((3, WIDTH)))
    np.testing.assert_allclose(Memory([same, same], (0, 0), Settings()).scores(same), [0.5, 0.5])
