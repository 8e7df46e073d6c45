"""How a rewriter is trained."""

from dataclasses import dataclass

PRECISIONS = ("float32", "mixed_bfloat16", "mixed_float16")


@dataclass(frozen=True)
class Recipe:
    """AdamW, with a warm-up and then a linear decay to zero at `steps`. `minutes` limits one run, not the schedule."""

    steps: int = 10_000
    batch_positions: int = 24_576
    learning_rate: float = 0.002
    warmup_steps: int = 300
    weight_decay: float = 0.03
    dropout: float = 0.05
    precision: str = "float32"
    checkpoint_steps: int = 1000
    minutes: float | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        for name in ("steps", "batch_positions", "checkpoint_steps"):
            if getattr(self, name) < 1:
                raise ValueError(f"`{name}` must be at least 1. Received: {getattr(self, name)}")
        if self.precision not in PRECISIONS:
            raise ValueError(f"`precision` must be one of {', '.join(PRECISIONS)}. Received: {self.precision!r}")

    def rate_at(self, step: int) -> float:
        return self.learning_rate * min((step + 1) / max(self.warmup_steps, 1), 1) * (1 - step / self.steps)
