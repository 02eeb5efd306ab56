# Tracing, error tracking, analytics and feature flags. In an example, DATA is the personal data.
langfuse:
  - origins: langfuse
    calls: trace span generation event score* update* end start_* create_* propagate_attributes
    chains: true
    decorators: observe
    example: from langfuse import get_client; get_client().start_observation(name="n").update(input=DATA)
langsmith:
  - origins: langsmith
    calls: create_run update_run create_feedback create_example* trace end add_metadata add_inputs add_outputs
    chains: true
    decorators: traceable
    example: from langsmith import Client; Client().create_run("n", inputs=DATA, run_type="llm")
braintrust:
  - origins: braintrust
    calls: log log_feedback start_span
    chains: true
    decorators: traced
    example: import braintrust; braintrust.init_logger().log(input=DATA)
weights-and-biases:
  - origins: wandb weave
    calls: log publish attributes
    decorators: op
    example: import wandb; wandb.init().log(DATA)
logfire:
  - origins: logfire
    calls: trace debug info notice warn warning error exception fatal log span set_attribute* set_baggage
    chains: true
    decorators: instrument
    result_option: record_return
    example: import logfire; logfire.info("hello {who}", who=DATA)
datadog:
  - origins: ddtrace
    calls: set_tag* set_user annotate track_user*
    example: from ddtrace import tracer; tracer.current_span().set_tag("who", DATA)
  - origins: datadog datadog_api_client
    calls: increment decrement gauge histogram distribution timing event set create send submit_*
    example: from datadog import statsd; statsd.increment("n", tags=[DATA])
new-relic:
  - origins: newrelic.agent
    calls: add_custom_* record_custom_event record_log_event notice_error set_user_id
    example: import newrelic.agent; newrelic.agent.add_custom_attribute("who", DATA)
honeycomb:
  - origins: libhoney beeline
    calls: add add_field add_context* add_trace_field send_now
    example: import libhoney; libhoney.new_event().add_field("who", DATA)
axiom:
  - {origins: axiom_py, calls: ingest*, example: "import axiom_py; axiom_py.Client().ingest_events('d', [DATA])"}
sentry:
  - origins: sentry_sdk raven
    calls: >-
      set_user set_tag set_tags set_extra set_context set_data set_attribute capture* add_breadcrumb add_attachment
      trace debug info warning error fatal
    example: import sentry_sdk; sentry_sdk.set_user(DATA)
rollbar:
  - {origins: rollbar, calls: report_*, example: "import rollbar; rollbar.report_message('m', extra_data=DATA)"}
bugsnag:
  - origins: bugsnag
    calls: notify* configure_request leave_breadcrumb add_metadata_tab
    example: import bugsnag; bugsnag.notify(error, user=DATA)
honeybadger:
  - origins: honeybadger
    calls: notify set_context context event
    example: from honeybadger import honeybadger; honeybadger.set_context(who=DATA)
raygun:
  - origins: raygun4py
    calls: send_exception set_user
    example: from raygun4py import raygunprovider; raygunprovider.RaygunSender("k").set_user(DATA)
airbrake:
  - {origins: pybrake, calls: notify* send_notice*, example: "import pybrake; pybrake.Notifier().notify(DATA)"}
posthog:
  - origins: posthog
    calls: >-
      capture* identify* set set_once alias group_identify page screen tag feature_enabled get_feature_flag*
      get_all_flags*
    example: from posthog import Posthog; Posthog("k").capture("e", properties=DATA)
mixpanel:
  - origins: mixpanel
    calls: track import_data alias merge people_* group_*
    example: from mixpanel import Mixpanel; Mixpanel("k").people_set("id", DATA)
amplitude:
  - origins: amplitude
    calls: track identify group_identify set_group revenue
    example: from amplitude import Amplitude, BaseEvent; Amplitude("k").track(BaseEvent("e", user_id=DATA))
segment:
  - origins: analytics segment.analytics
    calls: &tracks identify track page screen group alias
    example: import segment.analytics as analytics; analytics.identify("id", DATA)
rudderstack:
  - origins: rudderstack.analytics rudder_analytics
    calls: *tracks
    example: import rudderstack.analytics as analytics; analytics.identify("id", DATA)
launchdarkly:
  - origins: ldclient
    calls: variation variation_detail identify track all_flags_state
    example: import ldclient; ldclient.get().variation("flag", DATA, False)
statsig:
  - origins: statsig statsig_python_core
    calls: check_gate get_config get_experiment get_layer log_event
    example: from statsig import statsig; statsig.check_gate(DATA, "gate")
flagsmith:
  - origins: flagsmith
    calls: get_identity_flags
    example: from flagsmith import Flagsmith; Flagsmith().get_identity_flags(DATA)
optimizely:
  - origins: optimizely
    calls: activate track create_user_context is_feature_enabled
    example: from optimizely import optimizely; optimizely.Optimizely().activate("e", DATA)
