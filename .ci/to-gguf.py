"""Downloads a SmolLM2 model and writes it as an 8-bit GGUF file: to-gguf.py <model> <file>.

llama.cpp's own converter is not in its conda package, and needs PyTorch. This needs only numpy.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import hf_hub_download

name, target = sys.argv[1:]


def download(file):
    return Path(hf_hub_download(name, file))


def read_json(file):
    return json.loads(download(file).read_text(encoding="utf-8"))


def tensors():
    """The safetensors package cannot give bfloat16 to numpy. It is the upper half of a float32."""
    data = np.memmap(download("model.safetensors"), mode="r")
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    for key, entry in json.loads(data[8:start].tobytes()).items():
        if key == "__metadata__":
            continue
        assert entry["dtype"] == "BF16", entry
        first, last = entry["data_offsets"]
        halves = np.array(data[start + first : start + last]).view("<u2")
        yield key, (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])


def interleave(weights, heads):
    """Transformers rotates the two halves of a head against each other; llama.cpp rotates neighbours."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


config = read_json("config.json")
heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}

writer = gguf.GGUFWriter(target, "llama")
writer.add_name(name)
writer.add_block_count(config["num_hidden_layers"])
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(heads["q_proj"])
writer.add_head_count_kv(heads["k_proj"])
writer.add_rope_freq_base(config["rope_theta"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

tokenizer = read_json("tokenizer.json")
vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
tokens = sorted(vocabulary, key=vocabulary.get)
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if it in special else gguf.TokenType.NORMAL for it in tokens])
writer.add_token_merges([it if isinstance(it, str) else " ".join(it) for it in merges])
writer.add_bos_token_id(config["bos_token_id"])
writer.add_eos_token_id(config["eos_token_id"])
writer.add_add_bos_token(False)
writer.add_chat_template(read_json("tokenizer_config.json")["chat_template"])

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
for key, weights in tensors():
    part = key.split(".")[-2]
    if part in heads:
        weights = interleave(weights, heads[part])
    kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
    writer.add_tensor(names.get_name(key, try_suffixes=[".weight"]), gguf.quantize(weights, kind), raw_dtype=kind)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
