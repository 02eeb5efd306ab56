# Words that models take for names. Each list is in lower case.

# No part of a name when they stand at either end of it.
around: >-
  hi hello hey dear thanks thank regards cheers sincerely please mr mrs ms miss dr prof sir madam shri smt
  user assistant system human agent bot admin customer client patient recipient sender author guest anonymous unknown
  name email phone address none null true false error

# Tools, products and AI models that bear a person's name. Alone they are not a person; with a surname they may be.
things: >-
  claude gemini llama mistral copilot alexa siri cortana watson bard grok bert ernie sonnet opus haiku davinci curie
  ada babbage jenkins travis kafka cassandra django flask celery redis hugo jekyll gatsby jest jasmine babel vue vite
  svelte julia pascal haskell erlang ruby perl java python rust swift kotlin dart lua zig node deno docker helm argo
  jaeger loki prometheus grafana kibana maven gradle tomcat jackson lombok jinja pydantic pandas numpy jupyter anaconda
  apache nginx caddy mozilla gecko safari linux debian ubuntu fedora android darwin jira trello asana tesla mercedes

# With one of these at its end, or next, a name is a company's or a place's.
endings: >-
  inc ltd llc llp plc gmbh ag corp corporation co company limited pvt group holdings industries partners associates
  bank university college school hospital institute foundation stores ceo
  street st road rd avenue ave boulevard blvd lane drive square plaza highway expressway apt suite airport station
  stadium museum bridge county nagar marg colony layout vihar puram
# Those of them that people are called too.
surnames: lane street bridge bank nagar co
