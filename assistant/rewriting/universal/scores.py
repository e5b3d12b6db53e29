"""FormalStyler's two scores as its paper has them, on one Universal Sentence Encoder."""

from functools import cached_property

from assistant.models.store import ModelStore
from assistant.rewriting.scores.formality import Formality
from assistant.rewriting.scores.preservation import InnerProduct
from assistant.rewriting.universal.encoder import UniversalEncoder
from assistant.rewriting.universal.head import require_head
from assistant.rewriting.universal.installation import NAME, EncoderInstallation
from assistant.userdata.options import Options


class UniversalScores:
    def __init__(self, store: ModelStore) -> None:
        self._store = store

    @property
    def _installation(self) -> EncoderInstallation:
        return EncoderInstallation(self._store.root)

    def require(self, options: Options) -> None:
        """Refuses options that ask for what is not here, without starting TensorFlow."""
        if options.formality == NAME:
            require_head(self._installation.head_folder, self._installation.require())
        elif options.preservation == NAME:
            self._installation.require()

    @cached_property
    def encoder(self) -> UniversalEncoder:
        return UniversalEncoder(self._installation.require())

    @cached_property
    def preservation(self) -> InnerProduct:
        return InnerProduct(self.encoder)

    @cached_property
    def formality(self) -> Formality:
        return Formality(
            require_head(self._installation.head_folder, self.encoder.folder), self.encoder
        )
