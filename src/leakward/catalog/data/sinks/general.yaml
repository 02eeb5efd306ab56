# Libraries that are no vendor's. In an example, DATA is the personal data.
logs:
  - origins: logging
    calls: debug info warning warn error exception critical fatal log
    service: logs
    example: import logging; logging.getLogger(__name__).info("hello %s", DATA)
  - origins: structlog
    calls: >-
      debug info warning warn error exception critical fatal log msg adebug ainfo awarning aerror aexception bind
      bind_contextvars bound_contextvars
    chains: true
    service: logs
    example: import structlog; structlog.get_logger().bind(step=1).info("hello", who=DATA)
  - origins: loguru
    calls: trace debug info success warning error exception critical log bind contextualize
    chains: true
    service: logs
    example: from loguru import logger; logger.info(DATA)
  - origins: celery.utils.log
    calls: debug info warning error exception critical log
    service: logs
    example: from celery.utils.log import get_task_logger; get_task_logger("t").info(DATA)

generic:
  - origins: requests requests_oauthlib requests_hardened requests_futures requests_cache niquests curl_cffi
    calls: &verbs get post put patch delete head options request stream send send_request
    http: true
    example: import requests; requests.post(url, json=DATA)
  - origins: httpx authlib.integrations.httpx_client authlib.integrations.requests_client
    calls: *verbs
    http: true
    example: import httpx; httpx.Client().post(url, json=DATA)
  - origins: aiohttp.ClientSession aiohttp.client aiohttp.request
    calls: *verbs
    http: true
    host_first: true
    example: import aiohttp; aiohttp.ClientSession().post(url, json=DATA)
  - origins: urllib.request urllib3
    calls: urlopen open request
    http: true
    host_first: true
    example: from urllib import request; request.urlopen(request.Request(url, data=DATA))
  - origins: http.client.HTTP*Connection
    calls: request send
    http: true
    host_first: true
    example: import http.client; http.client.HTTPSConnection(host).request("POST", "/", DATA)
  - origins: tornado.httpclient
    calls: fetch
    http: true
    host_first: true
    example: from tornado.httpclient import AsyncHTTPClient; AsyncHTTPClient().fetch(url, body=DATA)
  - origins: smtplib aiosmtplib
    calls: sendmail send_message send
    host_first: true
    service: messaging
    example: import smtplib; smtplib.SMTP(host).sendmail("a", [DATA], "")
  - origins: django.core.mail flask_mail fastapi_mail emails
    calls: send_mail send_mass_mail mail_admins mail_managers send send_messages send_message
    receiver: true
    service: messaging
    example: from django.core.mail import EmailMessage; EmailMessage(to=[DATA]).send()
  - origins: opentelemetry.trace opentelemetry.baggage
    calls: set_attribute set_attributes add_event record_exception start_span start_as_current_span set_baggage
    chains: true
    service: tracing
    example: from opentelemetry import trace; trace.get_current_span().set_attribute("who", DATA)

  # Agent frameworks. The model that one is given decides the recipient, where that is known.
  - origins: >-
      langchain.agents langchain.chains langchain.chat_models langchain.llms langchain_classic langgraph
      langchain_core.language_models langchain_community.chat_models langchain_community.llms
    calls: &runs invoke ainvoke stream astream astream_events batch abatch predict apredict run arun generate agenerate
    wraps: true
    service: models
    example: from langchain.chains import LLMChain; LLMChain(llm=model).invoke(DATA)
  - origins: litellm
    calls: completion acompletion text_completion embedding aembedding responses aresponses batch_completion
    wraps: true
    service: models
    example: import litellm; litellm.completion(model=model, messages=[DATA])
  - origins: pydantic_ai
    calls: run run_sync run_stream iter
    wraps: true
    service: models
    example: from pydantic_ai import Agent; Agent(model).run_sync(DATA)
  - origins: llama_index.core
    calls: query aquery chat achat stream_chat complete acomplete run
    wraps: true
    service: models
    example: from llama_index.core import VectorStoreIndex; VectorStoreIndex([]).as_query_engine().query(DATA)
  - origins: crewai
    calls: kickoff kickoff_async kickoff_for_each call
    receiver: true
    wraps: true
    service: models
    example: import crewai; crewai.Crew(agents=[]).kickoff(inputs=DATA)
  - origins: autogen autogen_agentchat
    calls: initiate_chat a_initiate_chat generate_reply run run_stream
    wraps: true
    service: models
    example: from autogen_agentchat.agents import AssistantAgent; AssistantAgent("a").run(task=DATA)
  - origins: smolagents agno semantic_kernel haystack.components.generators
    calls: run arun print_response invoke invoke_prompt
    wraps: true
    service: models
    example: from smolagents import CodeAgent; CodeAgent(tools=[], model=model).run(DATA)
  - origins: dspy.Predict dspy.ChainOfThought dspy.ReAct dspy.LM
    calls: __call__ forward acall
    wraps: true
    service: models
    example: import dspy; dspy.Predict("question -> answer")(question=DATA)
  - origins: instructor
    calls: create create_partial create_iterable create_with_completion
    wraps: true
    service: models
    example: import instructor; instructor.from_provider(model).create(messages=[DATA])
  # These give back the client that they are given.
  - origins: langsmith.wrappers braintrust.wrap_openai braintrust.wrap_anthropic
    wraps: true

local:
  - origins: ollama langchain_ollama llama_index.llms.ollama langchain_community...*Ollama* langchain...*Ollama*
    calls: chat generate embed embeddings invoke ainvoke stream astream complete embed_query embed_documents
    host_first: true
    example: import ollama; ollama.chat(model="m", messages=[DATA])
  - origins: llama_cpp gpt4all vllm.LLM transformers.pipeline sentence_transformers
    calls: __call__ create_chat_completion create_completion generate chat encode
    example: from llama_cpp import Llama; Llama("m.gguf").create_chat_completion(messages=[DATA])
