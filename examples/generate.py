"""Ordinary torch_npu code, which knows nothing of aclnn.

pip install torch_npu transformers
aclnn run examples/generate.py ["YOUR QUESTION"]
"""

import sys

import torch
import torch_npu
from transformers import AutoModelForCausalLM, AutoTokenizer, TextStreamer

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

tokenizer = AutoTokenizer.from_pretrained(MODEL)
model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.bfloat16).npu()
chat = [{"role": "user", "content": " ".join(sys.argv[1:]) or "Why is the sky blue?"}]
prompt = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")

print(f"On {torch_npu.npu.get_device_name()}:")
streamer = TextStreamer(tokenizer, skip_prompt=True, skip_special_tokens=True)
model.generate(**prompt.to("npu"), max_new_tokens=40, streamer=streamer)
