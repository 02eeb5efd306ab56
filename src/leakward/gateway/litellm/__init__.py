"""The guard inside a LiteLLM proxy. Only this package imports LiteLLM."""
