"""`hf/` models, run in this process with PyTorch and transformers."""
