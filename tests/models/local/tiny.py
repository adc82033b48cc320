"""Real architectures with a few random weights, and a small tokenizer: no download is needed."""

from concurrent.futures import Future

import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerFast

from pcsubq.models.local import writer
from pcsubq.models.local.loading import load
from pcsubq.models.local.weights import locate
from pcsubq.models.protocol import ModelSettings
from tests.models.calls import ask_all

TEMPLATE = "<user>\n{{ messages[0]['content'] | trim }}<end>\n<model>\n"
TEXT = "Question: does A cause B?\nAnswer: 1\n\nQuestion: is C independent of D?\nAnswer: 0\n\n"
SHAPE = {
    "hidden_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 1024,
    "initializer_range": 0.3,  # large, so that the next token depends on the whole context
    "bos_token_id": None,
    "eos_token_id": 0,
    "pad_token_id": None,
    "intermediate_size": 64,
    "head_dim": 8,
}
PARTICULARS = {
    "mistral": {"sliding_window": None},
    "qwen3_moe": {"num_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 16},
    "gemma3_text": {"sliding_window": 16},
}


def save_tiny_model(folder, family="llama", *, seed=0, template=TEMPLATE):
    pieces = ByteLevelBPETokenizer()
    pieces.train_from_iterator([TEXT] * 2, 300, special_tokens=["<end>"], show_progress=False)
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=pieces._tokenizer, eos_token="<end>", chat_template=template
    )
    tokenizer.save_pretrained(folder)
    shape = SHAPE | PARTICULARS.get(family, {})
    config = AutoConfig.for_model(family, vocab_size=len(tokenizer) + 8, **shape)
    torch.manual_seed(seed)
    AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    return folder


def local(folder, limit=24, **settings):
    return ModelSettings(f"hf/{folder}", max_reply_tokens=limit, **settings)


def texts(settings, requests, **options):
    return [reply.text for reply in ask_all(settings, requests, cache=False, **options)[0]]


def write(model, script, request, **settings):
    """The reply of a writer whose model says `script`."""
    result = Future()
    size = model.network.config.vocab_size
    scribe = writer.Writer(model, ModelSettings("hf/m", **settings), request, result)
    for token in model.encode(script):
        if not scribe.done:
            scribe.write(torch.nn.functional.one_hot(torch.tensor(token), size).float())
    return result.result(timeout=0)


def loaded(folder, **settings):
    return load(locate(str(folder)), folder, "float32", ModelSettings("hf/m", **settings))


def plain_replies(folder, prompts, limit):
    """The reference: transformers' own greedy `generate`, one prompt at a time."""
    tokenizer = AutoTokenizer.from_pretrained(folder)
    network = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    replies = []
    for prompt in prompts:
        turn = [{"role": "user", "content": prompt}]
        tokens = tokenizer.apply_chat_template(
            turn, add_generation_prompt=True, return_tensors="pt"
        )["input_ids"]
        written = network.generate(
            tokens, attention_mask=torch.ones_like(tokens), max_new_tokens=limit, do_sample=False
        )[0, tokens.shape[1] :].tolist()
        replies.append(tokenizer.decode([t for t in written if t != tokenizer.eos_token_id]))
    return replies
