"""A seeded model of XLM-RoBERTa's shape, in the files that a publisher gives."""

import hashlib
import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

WIDTH, WIDE, LAYERS, PLACES = 64, 128, 4, 200
WORDS = "she opened the door old we saw a till års hund bil Anna дом"
LETTERS = "abcdefghijklmnopqrstuvwxyzåäöSWT.,д"
PIECES = [
    *("<s>", "<pad>", "</s>", "<unk>", "▁", "else", "▁fäng"),
    *(f"▁{word}" for word in WORDS.split()),
    *LETTERS,
    "<mask>",
]


def _tokenizer():
    tokenizer = Tokenizer(models.Unigram([(p, -5 - len(p) / 10) for p in PIECES], 3))
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.add_special_tokens([piece for piece in PIECES if piece[0] == "<"])
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), False)
    return tokenizer


def _weights(fills_gaps):
    shapes = {"lm_head.dense": (WIDTH, WIDTH)}
    norms = ["roberta.embeddings.LayerNorm", "lm_head.layer_norm"]
    for layer in (f"roberta.encoder.layer.{number}" for number in range(LAYERS)):
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            shapes[f"{layer}.attention.{name}"] = WIDTH, WIDTH
        shapes |= {
            f"{layer}.intermediate.dense": (WIDE, WIDTH),
            f"{layer}.output.dense": (WIDTH, WIDE),
        }
        norms += [f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"]
    draw = np.random.default_rng(1).normal
    weights = {"lm_head.bias": draw(0, 0.5, len(PIECES))}
    for name, rows in (("word", len(PIECES)), ("position", PLACES), ("token_type", 1)):
        weights[f"roberta.embeddings.{name}_embeddings.weight"] = draw(0.05, 0.2, (rows, WIDTH))
    for name, shape in shapes.items():
        weights |= {f"{name}.weight": draw(0, 0.12, shape), f"{name}.bias": draw(0, 0.1, shape[0])}
    for name in norms:
        weights |= {f"{name}.weight": draw(1, 0.1, WIDTH), f"{name}.bias": draw(0, 0.1, WIDTH)}
    if not fills_gaps:
        weights = {n.removeprefix("roberta."): w for n, w in weights.items() if "lm_head" not in n}
    return {name: values.astype(np.float32) for name, values in weights.items()}


def publish(folder, fills_gaps=True):
    """Writes the files, and returns their line of a catalogue. A sentence model fills no gaps."""
    config = {
        "model_type": "xlm-roberta" if fills_gaps else "bert",
        "hidden_act": "gelu",
        "hidden_size": WIDTH,
        "intermediate_size": WIDE,
        "num_hidden_layers": LAYERS,
        "num_attention_heads": 4,
        "max_position_embeddings": PLACES,
        "type_vocab_size": 1,
        "vocab_size": len(PIECES),
        "layer_norm_eps": 1e-5,
        "pad_token_id": 1,
    }
    (folder / "config.json").write_text(json.dumps(config))
    _tokenizer().save(str(folder / "tokenizer.json"))
    save_file(_weights(fills_gaps), folder / "model.safetensors", {"format": "pt"})
    files = {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
    return {
        "name": "tiny",
        "title": "A tiny model",
        "kind": "model",
        "language": "",
        "url": "https://huggingface.co/tests/tiny",
        "revision": "abc",
        "size": sum(map(len, files.values())),
        "licence": "CC0",
        "files": {name: hashlib.sha256(data).hexdigest() for name, data in files.items()},
    }
