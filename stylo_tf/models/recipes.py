"""The sizes of the attribution network and the ways to train it, as plain data."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class NetworkShape:
    """`encoder` is "cnn" or "lstm". `filters`, `receptive_fields` and `depth` size the one, `pos_units` the other."""

    encoder: str = "cnn"
    embedding_width: int = 16
    filters: int = 128
    receptive_fields: tuple[int, ...] = (3, 5)
    depth: int = 1
    pos_units: int = 32
    sentence_units: int = 48
    attention_units: int = 48
    dropout: float = 0.1


@dataclass(frozen=True)
class Recipe:
    """How the network is trained. An example is `sentences` sentences, each cut to `tags` tags.

    With `random_windows`, examples start at any sentence and every author is drawn equally often. Without it they are
    fixed segments, each seen once an epoch. Whatever the corpus's size, the number of steps stays within `steps`.
    """

    sentences: int = 4
    tags: int = 40
    random_windows: bool = True
    epochs: float = 8
    steps: tuple[int, int] = (100, 2400)
    batch_size: int = 128
    optimizer: str = "adamw"
    learning_rate: float = 0.01
    cosine_decay: bool = True
    weight_decay: float = 0.05
    l2: float = 0.0
    label_smoothing: float = 0.1

    def shortened(self, share: float, most: int) -> "Recipe":
        """With a `share` of the epochs and steps, and at `most` so many steps."""
        fewest, limit = (min(max(round(steps * share), 1), most) for steps in self.steps)
        return replace(self, epochs=self.epochs * share, steps=(fewest, limit))


RECIPES = {
    "default": Recipe(),
    # Jafariakinabad et al. give neither the batch size, the learning rate nor the L2 factor.
    "paper": Recipe(
        sentences=100,
        tags=30,
        random_windows=False,
        epochs=30,
        steps=(1, 10**9),
        batch_size=16,
        optimizer="nadam",
        learning_rate=0.002,
        cosine_decay=False,
        weight_decay=0.0,
        l2=1e-5,
        label_smoothing=0.0,
    ),
}
