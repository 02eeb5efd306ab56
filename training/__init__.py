"""Makes the weights of the model behind ``--ai``. Run ``python -m training``."""
