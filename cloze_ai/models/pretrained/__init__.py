"""A publisher's masked language model: making it into int8 ONNX without torch, and running that."""
