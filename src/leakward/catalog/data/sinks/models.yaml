# In an example, DATA is the personal data.
openai:
  - origins: openai langfuse.openai
    calls: &openai create acreate parse stream generate edit create_and_* update search upload*
    example: from openai import OpenAI; OpenAI().responses.create(input=DATA)
  - origins: langchain_openai llama_index.llms.openai llama_index.embeddings.openai langchain...*OpenAI* langchain_community...*OpenAI*
    calls: &runs >-
      __call__ invoke ainvoke stream astream astream_events batch abatch predict apredict generate agenerate embed_query
      embed_documents aembed_query aembed_documents complete acomplete chat achat get_text_embedding
    example: from langchain_openai import ChatOpenAI; ChatOpenAI().bind_tools([]).invoke(DATA)
  - origins: agents.Runner
    calls: run run_sync run_streamed
    example: from agents import Runner; Runner.run_sync(agent, DATA)
azure-openai:
  - origins: openai.*AzureOpenAI openai.lib.azure
    calls: *openai
    example: from openai import AzureOpenAI; AzureOpenAI().chat.completions.create(messages=[DATA])
  - origins: langchain_openai.Azure* llama_index.llms.azure_openai
    calls: *runs
    example: from langchain_openai import AzureChatOpenAI; AzureChatOpenAI().invoke(DATA)
anthropic:
  - origins: anthropic
    calls: &anthropic create stream parse count_tokens upload tool_runner
    example: import anthropic; anthropic.Anthropic().messages.create(messages=[DATA])
  - origins: langchain_anthropic llama_index.llms.anthropic
    calls: *runs
    example: from langchain_anthropic import ChatAnthropic; ChatAnthropic(model="m").invoke(DATA)
  - origins: claude_agent_sdk
    calls: query
    example: from claude_agent_sdk import query; query(prompt=DATA)
google-gemini:
  - origins: google.genai google.generativeai
    calls: generate_* send_message* embed_content* count_tokens upload upload_file start_chat create
    chains: true
    example: from google import genai; genai.Client().models.generate_content(model="m", contents=DATA)
  - origins: langchain_google_genai
    calls: *runs
    example: from langchain_google_genai import ChatGoogleGenerativeAI as Chat; Chat(model="m").invoke(DATA)
google-cloud:
  - origins: vertexai anthropic.*AnthropicVertex
    calls: generate_content* send_message* predict get_embeddings create stream
    example: from vertexai.generative_models import GenerativeModel; GenerativeModel("m").generate_content(DATA)
  - origins: langchain_google_vertexai
    calls: *runs
    example: from langchain_google_vertexai import ChatVertexAI; ChatVertexAI().invoke(DATA)
  - origins: google.cloud
    calls: publish upload_from_* insert_rows* load_table_from_* log_text log_struct translate* create_task analyze_*
    example: from google.cloud import pubsub_v1; pubsub_v1.PublisherClient().publish("topic", DATA)
aws:
  - origins: boto3 aioboto3 aiobotocore botocore.client
    calls: >-
      send_* put_* publish* invoke* converse* upload_* detect_* translate_text start_* admin_create_user
      admin_update_user_attributes sign_up update_item batch_write_item put retrieve_and_generate
    example: import boto3; boto3.client("ses").send_email(Destination=DATA)
  - origins: anthropic.*AnthropicBedrock
    calls: *anthropic
    example: from anthropic import AnthropicBedrock; AnthropicBedrock().messages.create(messages=[DATA])
  - origins: langchain_aws
    calls: *runs
    example: from langchain_aws import ChatBedrock; ChatBedrock().invoke(DATA)
azure:
  - origins: azure.ai azure.storage azure.servicebus azure.communication azure.eventhub
    calls: complete embed upload_blob send_message* send_batch begin_send send analyze_* recognize_*
    example: from azure.ai.inference import ChatCompletionsClient as Client; Client().complete(messages=[DATA])
cohere:
  - origins: cohere
    calls: chat chat_stream generate embed rerank classify summarize
    example: import cohere; cohere.ClientV2().chat(messages=[DATA])
  - origins: langchain_cohere
    calls: *runs
    example: from langchain_cohere import ChatCohere; ChatCohere().invoke(DATA)
mistral:
  - origins: mistralai
    calls: complete* stream* chat chat_stream create* parse* process*
    example: from mistralai import Mistral; Mistral().chat.complete(messages=[DATA])
  - origins: langchain_mistralai
    calls: *runs
    example: from langchain_mistralai import ChatMistralAI; ChatMistralAI().invoke(DATA)
groq:
  - {origins: groq, calls: create, example: "import groq; groq.Groq().chat.completions.create(messages=[DATA])"}
  - {origins: langchain_groq, calls: *runs, example: "from langchain_groq import ChatGroq; ChatGroq().invoke(DATA)"}
together:
  - origins: together
    calls: create generate
    example: from together import Together; Together().chat.completions.create(messages=[DATA])
fireworks:
  - origins: fireworks
    calls: create acreate
    example: from fireworks import Fireworks; Fireworks().chat.completions.create(messages=[DATA])
cerebras:
  - origins: cerebras.cloud
    calls: create
    example: from cerebras.cloud.sdk import Cerebras; Cerebras().chat.completions.create(messages=[DATA])
ai21:
  - {origins: ai21, calls: create, example: "import ai21; ai21.AI21Client().chat.completions.create(messages=[DATA])"}
perplexity:
  - origins: perplexity
    calls: create
    example: from perplexity import Perplexity; Perplexity().chat.completions.create(messages=[DATA])
xai:
  - origins: xai_sdk
    calls: create append
    chains: true
    example: from xai_sdk import Client; Client().chat.create(model="m").append(DATA)
portkey:
  - origins: portkey_ai
    calls: create
    example: from portkey_ai import Portkey; Portkey().chat.completions.create(messages=[DATA])
hugging-face:
  - origins: huggingface_hub.*InferenceClient
    calls: create chat_completion text_* feature_extraction summarization translation question_answering
    example: from huggingface_hub import InferenceClient; InferenceClient().text_generation(DATA)
replicate:
  - {origins: replicate, calls: run async_run stream create, example: "import replicate; replicate.run('m', input=DATA)"}
voyage:
  - {origins: voyageai, calls: embed rerank, example: "import voyageai; voyageai.Client().embed([DATA])"}
deepl:
  - {origins: deepl, calls: translate_*, example: "import deepl; deepl.Translator('k').translate_text(DATA)"}
elevenlabs:
  - origins: elevenlabs
    calls: convert* generate stream
    example: from elevenlabs import ElevenLabs; ElevenLabs().text_to_speech.convert("v", text=DATA)
deepgram:
  - origins: deepgram
    calls: transcribe_* generate analyze*
    example: from deepgram import DeepgramClient; DeepgramClient().speak.v1.audio.generate(text=DATA)
assemblyai:
  - origins: assemblyai
    calls: transcribe* submit*
    example: import assemblyai; assemblyai.Transcriber().transcribe(DATA)
pinecone:
  - origins: pinecone
    calls: upsert* query search* update embed rerank
    example: from pinecone import Pinecone; Pinecone().Index("i").upsert(vectors=[DATA])
algolia:
  - origins: algoliasearch
    calls: save_object* partial_update_object* search*
    example: from algoliasearch.search.client import SearchClientSync as Client; Client().save_object("i", DATA)
tavily:
  - {origins: tavily, calls: search *_search, example: "import tavily; tavily.TavilyClient().search(DATA)"}
exa:
  - {origins: exa_py, calls: search* answer, example: "import exa_py; exa_py.Exa('k').search(DATA)"}
