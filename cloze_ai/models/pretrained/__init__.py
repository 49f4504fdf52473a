"""Converting a publisher's BERT or RoBERTa to int8 ONNX, without torch, and running it."""
