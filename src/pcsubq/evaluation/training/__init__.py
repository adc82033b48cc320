"""Chats and rewards for training a model on a strategy."""
