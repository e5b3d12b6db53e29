import pytest
import torch

from assistant.models.integers import IntegerProduct, _rounded, _scaled, supports

pytestmark = pytest.mark.skipif(not supports(torch.empty(64, 64)), reason="needs AVX2")


def error(x, weight):
    exact = x.double() @ weight.double().T
    return ((IntegerProduct(weight)(x) - exact).norm(dim=-1) / exact.norm(dim=-1)).max()


def test_it_is_near_the_exact_product_whatever_the_size_of_a_row():
    torch.manual_seed(0)
    x = torch.randn(1, 9, 256) * torch.logspace(-8, 4, 9)[:, None]
    assert error(x, torch.randn(128, 256)) < 0.025


def test_a_huge_activation_does_not_drown_the_rest():
    torch.manual_seed(0)
    x, weight = torch.randn(4, 256), torch.randn(128, 256)
    x[:, 7], weight[:, 7] = 200, 0
    step = 200 / 127
    unturned = ((x / step).round() * step - x) @ weight.T
    assert error(x, weight) < (unturned.norm(dim=1) / (x @ weight.T).norm(dim=1)).min() / 2


def test_the_largest_values_do_not_overflow():
    x, weight = torch.zeros(1, 256), torch.zeros(64, 256)
    x[:, ::64] = weight[:, ::64] = 1  # Turned, every value is at its limit.
    assert error(x, weight) < 1e-3


def test_zeros_stay_zeros():
    assert not IntegerProduct(torch.randn(64, 64))(torch.zeros(2, 64)).any()


@pytest.mark.parametrize("transposed", [False, True])
def test_chunks_are_rounded_as_the_whole_would_be(transposed):
    torch.manual_seed(0)
    weight = (torch.randn(1088, 704) * torch.logspace(-1, 0, 1088)[:, None]).bfloat16()
    weight = weight.T if transposed else weight
    (rows, scales), (whole, expected) = _rounded(weight), _scaled(weight.float(), 63)
    torch.testing.assert_close(scales, expected.flatten())
    assert (rows - whole).abs().max() < 0.501
