"""Real architectures with a few random weights, and a small tokenizer: no download is needed."""

import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerFast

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
