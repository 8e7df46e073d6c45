"""The sizes of a rewriter, and the names and shapes of its weights, which are tensor2tensor's."""

from dataclasses import dataclass

# Of a brief or a text: about 250 words.
MAX_PIECES = 512


@dataclass(frozen=True)
class Architecture:
    """The fields are named after tensor2tensor's hyperparameters. The defaults are the shipped model's."""

    hidden_size: int = 384
    filter_size: int = 1536
    num_heads: int = 6
    act_max_steps: int = 4
    vocabulary_size: int = 8192

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, int) or value < 1:
                raise ValueError(f"`{name}` must be a positive integer. Received: {value!r}")
        if self.hidden_size % 2 or self.hidden_size % self.num_heads:
            raise ValueError(f"`hidden_size` must be even and a multiple of `num_heads`. Received: {self.hidden_size}")

    def weight_shapes(self) -> dict[str, tuple[int, ...]]:
        """Every weight, by its short name."""
        hidden, inner = self.hidden_size, self.filter_size
        shapes: dict[str, tuple[int, ...]] = {"embedding": (self.vocabulary_size, hidden)}
        for stack, attentions in ATTENTIONS.items():
            own = {
                "steps": (self.act_max_steps, 1, 1, hidden),
                "halting/kernel": (hidden, 1),
                "halting/bias": (1,),
                "ffn/conv1/kernel": (hidden, inner),
                "ffn/conv1/bias": (inner,),
                "ffn/conv2/kernel": (inner, hidden),
                "ffn/conv2/bias": (hidden,),
                **{f"{name}/{part}": (hidden, hidden) for name in attentions for part in PROJECTIONS},
                **{
                    f"{name}/{part}": (hidden,) for name in ("output", "ffn", *attentions) for part in ("scale", "bias")
                },
            }
            shapes |= {f"{stack}/{name}": shape for name, shape in own.items()}
        return shapes

    def t2t_name(self, name: str) -> str:
        """The variable that holds a weight in a tensor2tensor checkpoint."""
        if name == "embedding":
            return f"universal_transformer/symbol_modality_{self.vocabulary_size}_{self.hidden_size}/shared/weights_0"
        stack, sublayer, *rest = name.split("/")
        body, part = f"universal_transformer/body/{stack}", "/".join(rest)
        recurrence = f"{body}/universal_transformer_act"
        if sublayer == "steps":
            return f"{recurrence}/layer_embedding"
        if sublayer == "halting":
            return f"{recurrence}/sigmoid_activation_for_pondering/dense/{part}"
        scope = body if sublayer == "output" else f"{recurrence}/rec_layer_0/{sublayer}"
        if part in ("scale", "bias"):
            return f"{scope}/layer_prepostprocess/layer_norm/layer_norm_{part}"
        return f"{scope}/multihead_attention/{part}/kernel" if part in PROJECTIONS else f"{scope}/{part}"


ATTENTIONS = {"encoder": ("self_attention",), "decoder": ("self_attention", "encdec_attention")}
PROJECTIONS = ("q", "k", "v", "output_transform")
SIZES = {"base": Architecture(), "test": Architecture(hidden_size=32, filter_size=64, num_heads=2, act_max_steps=2)}
