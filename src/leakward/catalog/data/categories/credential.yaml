secret:
  name: password or key
  groups: [credential]
  source: The issuers' key prefixes; JWTs (RFC 7519), PEM (RFC 7468) and user information in URLs (RFC 3986)
  keys: [password, passwd, passphrase, secret, secret key, api key, api token, access token, refresh token, auth token,
         id token, session token, bearer token, private key, secret access key, signing key, encryption key,
         password hash, password confirmation]
  not_of: [public, publishable, has]
  forms:
    - pattern: >-
        (?<![\w-])(?:
        sk-[\w-]{20,}+ | [sr]k_(?:live|test)_\w{10,}+ | whsec_[\w+/]{20,}+ | gh[pousr]_\w{30,}+ | github_pat_\w{30,}+
        | glpat-[\w-]{20,}+ | xox[abprs]-[\w-]{10,}+ | AIza[\w-]{35} | AKIA[A-Z\d]{16} | ASIA[A-Z\d]{16}
        | SG\.[\w-]{16,32}\.[\w-]{16,64} | hf_[A-Za-z\d]{30,}+ | npm_[A-Za-z\d]{36} | gsk_[A-Za-z\d]{40,}+
        | shp(?:at|ss)_[a-f\d]{32} | pypi-AgE[\w-]{50,}+ )
      require: random
      alone: high
      prefixes: [sk-, sk_, rk_, whsec_, ghp_, gho_, ghu_, ghs_, ghr_, github_pat_, glpat-, xox, AIza, AKIA, ASIA, SG.,
                 hf_, npm_, shpat_, shpss_, pypi-AgE, gsk_]
    - pattern: '(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{3,}+\.[\w-]*+'
      alone: high
      prefixes: [eyJ]
    - pattern: >-
        -----BEGIN[ ][A-Z ]{0,20}PRIVATE[ ]KEY(?:[ ]BLOCK)?-----(?:\s{1,4}[\w-]{1,20}:[ ][^\n]{1,80}+){0,4}
        [A-Za-z\d+/=\s\\]{16,}+(?:-----END[ ][A-Z ]{11,40}-----)?
      alone: high
      prefixes: ["-----BEGIN"]
    - pattern: '://[^\s/:@"'']{0,128}+:(?P<value>[^\s/?\#"'',]{1,256})@[\w.\[-]{1,255}+'
      alone: high
      prefixes: ["://"]
    - pattern: '(?<!\w)[Bb]earer[ ](?P<value>[\w.~+/-]{16,}+=*+)'
      require: random
      alone: high
      prefixes: ["Bearer ", "bearer "]
    - pattern: '(?i:bearer|basic|token)[ ](?P<value>[\w.~+/-]{8,}+=*+)'
      link: key
      hints: [authorization]
    - pattern: '\S.{2,}'
      require: password
      link: key
    # Without quotes, a password has to be told from a word, a type or an expression.
    - pattern: '[^\s"''`,;&<>\\]{5,}(?<![.)\]}])'
      require: bare_password
      link: verb
      labelled: medium
    - pattern: '[\w.~+/-]{20,}+=*+'
      require: token
      link: sign
      hints: [token, authorization, pwd, pass, credential]
      not_of: [page, next, prev, previous, pagination, continuation, cursor, sync, resume, idempotency, request, client,
               task, lock, sequence, csrf, xsrf, change, start,
               ice]  # WebRTC makes up an ice-pwd for each call, for the very peer that it is sent to
  matches:
    - '{"password": "«correct horse battery»", "client_secret": "«s3cr3t»"}'
    - My password is «hunter2!».
    - key «sk-proj-Zk3v9QmB7xLw2RtY8nHc4JdF» leaked
    - «eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiI0MiJ9.c2lnbmF0dXJl»
    - postgres://shop:«wren4821»@db.fernpost.net:5432/shop
    - "«-----BEGIN PRIVATE KEY-----\nTm90IGEgcmVhbCBrZXksIG9ubHkgYSB0ZXN0\n-----END PRIVATE KEY-----»"
    - '{"Authorization": "Basic «bWlyYTp3cmVu»"}'
  ignores:
    - password = request.form["password"]
    - "def login(password: SecretStr, api_key=None)"
    - '{"password": "[Filtered]", "api_key": "${API_KEY}", "secret": "***", "has_password": "always"}'
    - '{"max_tokens": 256, "next_page_token": "Zk3v9QmB7xLw2RtY8nHc4JdF", "public_key": "Zk3v9QmB7xLw2RtY8nHc4JdF"}'
    - The password is incorrect.
    - "a=ice-ufrag:k7Qd\r\na=ice-pwd:Zk3v9QmB7xLw2RtY8nHc4JdF\r\n"
    - arn:aws:secretsmanager:eu-west-1:123456789012:secret:shop-db-4Kq9Zx
    - <a href="/docs#private-key">Storing keys</a>
    - '{"modules": {"pytest-secret": "1.4.0"}}'
    - sk-learn-compatible-estimators-guide
    - postgres://shop:***@db.fernpost.net/shop

account_pin:
  name: PIN
  groups: [financial, credential]
  source: ISO 9564
  keys: [pin, mpin, atm pin, upi pin, card pin, passcode]
  not_of: [gpio, address, map]
  forms:
    - pattern: '\d{4,6}'
      link: verb
      phrases: [atm pin, upi pin, card pin, my pin]
    - pattern: '\d{4}'
      link: sign
      hints: [pin code]
  matches:
    - My PIN is «4821».
    - '{"pin": "«004821»", "pin_code": "«4821»"}'
  ignores:
    - '{"pin": true, "gpio_pin": 1017}'
    - pin 2024 releases
