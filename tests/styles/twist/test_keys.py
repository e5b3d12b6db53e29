import numpy as np
import pytest

from assistant.styles.twist.keys import (
    ascended,
    chosen_keys,
    cluster_keys,
    learn_keys,
    semi_orthogonal,
)
from assistant.styles.twist.settings import Settings


def directions(rows):
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True)


def queries_around(centres):
    random = np.random.default_rng(5)
    return [directions(centre + 0.1 * random.normal(size=(20, len(centre)))) for centre in centres]


def test_keys_start_semi_orthogonal():
    wide, tall = (semi_orthogonal(*shape, np.random.default_rng(0)) for shape in ((4, 9), (9, 4)))
    np.testing.assert_allclose(wide @ wide.T, np.eye(4), atol=1e-12)
    np.testing.assert_allclose(tall.T @ tall, np.eye(4), atol=1e-12)


def test_a_step_follows_the_numerical_gradient_of_the_cosines():
    random = np.random.default_rng(0)
    keys, queries = directions(random.normal(size=(3, 6))), directions(random.normal(size=(5, 6)))
    pulls = random.random((5, 3))

    def objective(keys):
        return (pulls * (queries @ directions(keys).T)).sum()

    nudges = 1e-6 * np.eye(keys.size).reshape(-1, *keys.shape)
    gradient = [(objective(keys + nudge) - objective(keys - nudge)) / 2e-6 for nudge in nudges]
    expected = directions(keys + 0.1 * np.reshape(gradient, keys.shape))
    np.testing.assert_allclose(ascended(keys, queries, pulls, 0.1), expected, atol=1e-8)


@pytest.mark.parametrize(
    ("top_keys", "hidden", "expected"),
    [(1, [], [0]), (2, [], [0, 2]), (3, [], [0, 2, 3]), (2, [0, 2], [0, 3]), (9, [1, 2], [0, 3])],
)
def test_a_query_updates_its_own_key_and_the_nearest_not_hidden(top_keys, hidden, expected):
    cosines, mask = np.array([[-0.9, 0.1, 0.8, 0.5]]), np.isin([range(4)], hidden)
    assert np.flatnonzero(chosen_keys(cosines, np.array([0]), mask, top_keys)).tolist() == expected


@pytest.mark.parametrize("settings", [Settings(top_keys=1), Settings(top_keys=3, masking=1)])
def test_a_key_left_to_its_own_queries_reaches_their_mean_direction(settings):
    queries = queries_around(np.eye(3, 12))
    expected = directions(np.array([rows.mean(axis=0) for rows in queries]))
    np.testing.assert_allclose(learn_keys(queries, settings), expected, atol=1e-3)


@pytest.mark.parametrize("masking", [0, 0.5, 0.8])
def test_another_style_pulls_a_key_as_often_as_it_is_not_masked(masking):
    queries = queries_around(np.eye(2, 12))
    means = np.array([rows.mean(axis=0) for rows in queries])
    expected = directions(means + (1 - masking) * means[::-1])
    keys = learn_keys(queries, Settings(top_keys=2, masking=masking))
    np.testing.assert_allclose(keys, expected, atol=0.05)


def test_a_cluster_key_is_the_mean_direction():
    keys = np.array([[1.0, 0], [0, -1], [0, 1]])
    np.testing.assert_allclose(cluster_keys(keys, (0, 1, 0)), [[0.5**0.5, 0.5**0.5], [0, -1]])
