# What holds for every library in sinks/.

# Arguments and attributes that point a client at another address.
address_arguments: >-
  base_url api_base openai_api_base anthropic_api_url azure_endpoint endpoint endpoint_url server_url api_url api_host
  data_plane_url host

# Ports at which Ollama, LM Studio, Jan and GPT4All listen unless told otherwise.
local_models: [11434, 1234, 1337, 4891]

# How frameworks name a model: `openai/…` or `openai:…`, or with no provider and a name that starts like `gpt-`.
model_prefixes:
  openai: openai openai-chat openai-responses gpt- o1- o3- o4- chatgpt-
  anthropic: anthropic claude-
  azure-openai: azure azure_openai
  google-gemini: gemini google-gla google_genai gemini-
  google-cloud: vertex_ai google-vertex google_vertexai
  aws: bedrock bedrock_converse sagemaker
  cohere: cohere
  deepseek: deepseek
  fireworks: fireworks fireworks_ai
  groq: groq
  hugging-face: huggingface
  mistral: mistral mistralai
  openrouter: openrouter
  perplexity: perplexity
  together: together together_ai
  xai: xai
  local: ollama ollama_chat lm_studio

# Calls that are known by their look where the client's origin is not. The first that fits decides.
shapes:
  - vendor: openai
    ends: chat.completions.create chat.completions.parse chat.completions.stream
    example: client.chat.completions.create(messages=[DATA])
  - vendor: openai
    ends: responses.create responses.parse responses.stream embeddings.create completions.create
    needs: input model instructions prompt
    example: client.responses.create(input=DATA)
  - vendor: twilio
    ends: client.messages.create twilio.messages.create twilio_client.messages.create
    needs: from_ messaging_service_sid to
    named_only: true
    example: client.messages.create(to=DATA)
  - vendor: anthropic
    ends: messages.create messages.stream
    needs: model messages max_tokens system
    example: client.messages.create(messages=[DATA])
  - vendor: google-gemini
    ends: generate_content generate_content_async generate_content_stream
    example: model.generate_content(DATA)
  - vendor: generic
    service: models
    ends: invoke ainvoke
    not_on: click typer ctx context runner cli_runner button prompts output_parsers
    example: chain.invoke(DATA)
  - vendor: logs
    service: logs
    ends: >-
      log.debug log.info log.warning log.warn log.error log.exception log.critical
      logger.debug logger.info logger.warning logger.warn logger.error logger.exception logger.critical
    example: app.logger.info(DATA)
