import numpy as np

from assistant.models.runtimes.conversion import convert_base
from assistant.models.runtimes.embeddings import Embeddings, save_embeddings
from assistant.models.runtimes.quantised import OnnxRuntime
from assistant.models.runtimes.tree import ROOT
from assistant.models.runtimes.weights import EMBEDDINGS, Weights


def test_a_rough_head_scores_its_likeliest_tokens_as_the_fine_one_does(tiny_smollm3, tmp_path):
    tokens, logits = list(range(40, 80)), []
    table = Weights(tiny_smollm3).read(EMBEDDINGS).float().numpy()
    for rough_head in (False, True):
        folder = tmp_path / str(rough_head)
        folder.mkdir()
        convert_base(tiny_smollm3, folder, 4, rough_head=rough_head)
        save_embeddings(table, folder, fine=True)  # so that only the heads differ
        runtime = OnnxRuntime(folder)
        logits.append(runtime.feed(tokens, runtime.tree.chain(ROOT, len(tokens))))
    fine, rough = logits
    errors = np.abs(fine - rough)
    likeliest = np.take_along_axis(errors, np.argsort(fine)[:, -4:], axis=1)
    assert likeliest.mean() < errors.mean() / 4
    assert np.mean(fine.argmax(axis=1) == rough.argmax(axis=1)) > 0.9


def test_the_rows_that_score_a_shortlist_are_not_rounded_to_eight_bits(tmp_path):
    table = np.random.default_rng(0).normal(size=(9, 64)).astype(np.float32)
    table[:, 0] *= 30  # An outlier leaves 8 bits few levels for the rest of its row.
    save_embeddings(table, tmp_path, fine=True)
    rows = Embeddings(tmp_path).look_up([7, 2])
    assert rows.dtype == np.float32
    np.testing.assert_allclose(rows, table[[7, 2]], rtol=1e-3)
