"""Downloads a BERT model for sentence embeddings and writes it as a GGUF file: bert-to-gguf.py <model> <file>."""

import json
import sys
from pathlib import Path

import gguf
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

name, target = sys.argv[1:]


def read_json(file):
    return json.loads(Path(hf_hub_download(name, file)).read_text(encoding="utf-8"))


def respelled(token):
    """WordPiece marks the pieces that continue a word, and llama.cpp those that start one."""
    if token.startswith("[") and token.endswith("]"):
        return token
    return token[2:] if token.startswith("##") else "\u2581" + token


config = read_json("config.json")
writer = gguf.GGUFWriter(target, "bert")
writer.add_name(name)
writer.add_block_count(config["num_hidden_layers"])
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(config["num_attention_heads"])
writer.add_layer_norm_eps(config["layer_norm_eps"])
writer.add_causal_attention(False)
writer.add_pooling_type(gguf.PoolingType.MEAN)

vocabulary = read_json("tokenizer.json")["model"]["vocab"]
writer.add_tokenizer_model("bert")
writer.add_token_list([respelled(it) for it in sorted(vocabulary, key=vocabulary.get)])
writer.add_token_type_count(config["type_vocab_size"])
writer.add_bos_token_id(vocabulary["[CLS]"])
writer.add_sep_token_id(vocabulary["[SEP]"])
writer.add_unk_token_id(vocabulary["[UNK]"])
writer.add_pad_token_id(vocabulary["[PAD]"])

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.BERT, config["num_hidden_layers"])
for key, weights in load_file(hf_hub_download(name, "model.safetensors")).items():
    if not key.startswith(("pooler.", "embeddings.position_ids")):
        writer.add_tensor(names.get_name(key, try_suffixes=[".weight", ".bias"]), weights)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
