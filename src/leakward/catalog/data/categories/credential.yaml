secret:
  name: password or key
  groups: [credential]
  source: >-
    The issuers' key prefixes; JWTs (RFC 7519), PEM (RFC 7468), user information in URLs (RFC 3986), ODBC's connection
    strings and the formats of crypt(5)
  keys: [password, passwd, passphrase, secret, secret key, api key, api token, access token, refresh token, auth token,
         id token, session token, bearer token, private key, secret access key, signing key, encryption key,
         password hash, password confirmation, hashed password, password digest, pgpassword]
  not_of: [public, publishable, has]
  forms:
    - pattern: >-
        (?<![\w-])(?:
        sk-[\w-]{20,}+ | [sr]k_(?:live|test)_\w{10,}+ | whsec_[\w+/]{20,}+ | gh[pousr]_\w{30,}+ | github_pat_\w{30,}+
        | glpat-[\w-]{20,}+ | xox[abprs]-[\w-]{10,}+ | AIza[\w-]{35} | AKIA[A-Z\d]{16} | ASIA[A-Z\d]{16}
        | SG\.[\w-]{16,32}\.[\w-]{16,64} | hf_[A-Za-z\d]{30,}+ | npm_[A-Za-z\d]{36} | gsk_[A-Za-z\d]{40,}+
        | shp(?:at|ss)_[a-f\d]{32} | pypi-AgE[\w-]{50,}+ )
      require: random
      variant: api_key
      alone: high
      prefixes: [sk-, sk_, rk_, whsec_, ghp_, gho_, ghu_, ghs_, ghr_, github_pat_, glpat-, xox, AIza, AKIA, ASIA, SG.,
                 hf_, npm_, shpat_, shpss_, pypi-AgE, gsk_]
    # Models and their tools: xAI, Perplexity, Replicate, NVIDIA, Tavily, Pinecone, LangSmith, Bedrock
    - &issued
      pattern: >-
        (?<![\w-])(?:
        xai-[A-Za-z\d]{60,}+ | pplx-[A-Za-z\d]{40,}+ | r8_[A-Za-z\d]{37} | nvapi-[\w-]{60,}+
        | tvly-(?:dev-|prod-)?[A-Za-z\d]{32,}+ | pcsk_\w{50,}+ | lsv2_(?:pt|sk)_[a-f\d]{32}_[a-f\d]{10}
        | ABSK[A-Za-z\d+/]{100,400}+=*+ )
      require: secrets.issued
      variant: api_key
      link: key
      alone: high
      prefixes: [xai-, pplx-, r8_, nvapi-, tvly-, pcsk_, lsv2_, ABSK]
    # Clouds and databases: Google, Alibaba, DigitalOcean, Heroku, Fly.io, Netlify, Databricks, Supabase, PlanetScale,
    # Tailscale, OpenShift, Pulumi, Vault, Doppler, 1Password
    - <<: *issued
      pattern: >-
        (?<![\w-])(?:
        GOCSPX-[\w-]{28} | ya29\.(?:[a-z]\.)?[\w-]{40,}+ | LTAI[A-Za-z\d]{20} | do[opr]_v1_[a-f\d]{64}
        | HRKU-[\w-]{36,}+ | fo1_[\w-]{43} | fm2_[A-Za-z\d+/]{100,}+=*+ | nfp_[A-Za-z\d]{36} | dapi[a-f\d]{32}(?:-\d)?
        | sbp_[a-f\d]{40} | sb_secret_[\w-]{20,}+ | pscale_(?:tkn|pw|oauth)_[\w-]{32,}+
        | tskey-[a-z]{3,8}-[A-Za-z\d]{8,20}-[A-Za-z\d]{20,}+ | sha256~[\w-]{43} | pul-[a-f\d]{40} | hv[sb]\.[\w-]{24,}+
        | dp\.(?:pt|ct|sa|st(?:\.[a-z\d_-]{2,35})?)\.[A-Za-z\d]{40,44} | ops_eyJ[\w+/-]{100,2000}+=*+ )
      prefixes: [GOCSPX-, ya29., LTAI, dop_v1_, doo_v1_, dor_v1_, HRKU-, fo1_, fm2_, nfp_, dapi, sbp_, sb_secret_, pscale_,
                 tskey-, sha256~, pul-, hvs., hvb., dp.pt., dp.ct., dp.sa., dp.st., ops_eyJ]
    # Code and monitoring: GitLab, Atlassian, Docker, RubyGems, Artifactory, Sourcegraph, Postman, Prefect, Sentry,
    # Grafana, New Relic, Dynatrace, PostHog
    - <<: *issued
      pattern: >-
        (?<![\w-])(?:
        gl(?:rt|dt|ptt|oas|cbt)-[\w-]{20,}+ | ATATT3[\w=-]{100,400}+ | dckr_[po]at_[\w-]{27,}+ | rubygems_[a-f\d]{48}
        | AKCp[A-Za-z\d]{69} | sgp_(?:[a-f\d]{16}_|local_)?[a-f\d]{40} | PMAK-[a-f\d]{24}-[a-f\d]{34} | pnu_[A-Za-z\d]{36}
        | sntryu_[a-f\d]{64} | sntrys_eyJ[\w+/=]{60,600}+ | glc_[A-Za-z\d+/]{32,}+=*+ | glsa_[A-Za-z\d]{32}_[a-f\d]{8}
        | NRAK-[A-Z\d]{27} | dt0c01\.[A-Z\d]{24}\.[A-Z\d]{64} | phx_[A-Za-z\d]{40,}+ )
      prefixes: [glrt-, gldt-, glptt-, gloas-, glcbt-, ATATT3, dckr_, rubygems_, AKCp, sgp_, PMAK-, pnu_, sntry, glc_, glsa_,
                 NRAK-, dt0c01., phx_]
    # Business: Slack, Notion, Linear, Figma, HubSpot, Brevo, Shopify, Square, Cashfree, Flutterwave, EasyPost,
    # Shippo, Duffel, Adobe
    - <<: *issued
      pattern: >-
        (?<![\w-])(?:
        xapp-\d-[A-Za-z\d-]{20,}+ | xoxe(?:\.xox[bp])?-\d-[A-Za-z\d]{100,}+ | ntn_\d{11}[A-Za-z\d]{35} | lin_api_[A-Za-z\d]{40}
        | figd_[\w-]{40,}+ | pat-(?:na|eu)\d-[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}
        | x(?:key|smtp)sib-[a-f\d]{64}-[A-Za-z\d]{16} | shp(?:ca|pa)_[a-f\d]{32} | sq0(?:atp|csp)-[\w-]{22,}+
        | cfsk_ma_(?:test|prod)_\w{32,}+ | FLWSECK(?:_TEST)?-[a-f\d]{32}-X | EZ[AT]K[A-Za-z\d]{54}
        | shippo_(?:live|test)_[a-f\d]{40} | duffel_(?:live|test)_[\w-]{43} | p8e-[A-Za-z\d]{32} )
      prefixes: [xapp-, xox, ntn_, lin_api_, figd_, pat-na, pat-eu, xkeysib-, xsmtpsib-, shpca_, shppa_, sq0, cfsk,
                 FLWSECK, EZAK, EZTK, shippo_, duffel_, p8e-]
    # Telegram, Terraform Cloud and Mailchimp, whose mark is not at the start
    - <<: *issued
      pattern: '(?<![\w-])(?:\d{8,10}:AA[\w-]{33} | [A-Za-z\d]{14}\.atlasv1\.[\w-]{60,}+ | [a-f\d]{32}-us\d\d?)'
      prefixes: [":AA", .atlasv1., -us1, -us2, -us3, -us4, -us5, -us6, -us7, -us8, -us9]
      lead: '[A-Za-z0-9]'
    - pattern: '(?:AccountKey|SharedAccessKey)=(?P<value>[A-Za-z\d+/]{40,}+=*+)'
      variant: api_key
      link: key
      alone: high
      prefixes: [AccountKey=, SharedAccessKey=]
    - pattern: '(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{3,}+\.[\w-]*+'
      alone: high
      prefixes: [eyJ]
    - pattern: >-
        -----BEGIN[ ][A-Z ]{0,20}PRIVATE[ ]KEY(?:[ ]BLOCK)?-----(?:\s{1,4}[\w-]{1,20}:[ ][^\n]{1,80}+){0,4}
        [A-Za-z\d+/=\s\\]{16,}+(?:-----END[ ][A-Z ]{11,40}-----)?
        | AGE-SECRET-KEY-1[A-Z\d]{58}
      variant: private_key
      alone: high
      prefixes: ["-----BEGIN", AGE-SECRET-KEY-1]
    - pattern: '://[^\s/:@"'']{0,128}+:(?P<value>[^\s/?\#"'',]{1,256})@[\w.\[-]{1,255}+'
      variant: password
      alone: high
      prefixes: ["://"]
    # Hashes, from which a weak password can be had
    - pattern: >-
        \$2[abxy]\$\d\d\$[A-Za-z\d./]{53} | \$argon2(?:id|[id])\$[a-z\d=,$]{10,40}\$[A-Za-z\d+/]{8,}+\$[A-Za-z\d+/]{16,}+
        | \$(?:[156]|apr1|y\$\w{3,8})\$(?:rounds=\d{4,9}\$)?[A-Za-z\d./]{1,86}+\$(?:[A-Za-z\d./]{86}|[A-Za-z\d./]{43}|[A-Za-z\d./]{22})
        | pbkdf2_sha(?:1|256)\$\d{4,8}\$\w{8,}+\$[A-Za-z\d+/]{27,}+=*+
        | (?:pbkdf2:sha\d{1,3}|scrypt)(?::\d{1,8}){1,3}\$\w{8,}+\$[a-f\d]{40,}+
      variant: password
      link: key
      alone: high
      prefixes: [$2a$, $2b$, $2x$, $2y$, $argon2, $1$, $5$, $6$, $y$, $apr1$, pbkdf2_sha, "pbkdf2:", "scrypt:"]
    # Connection strings, SQL and command lines
    - pattern: >-
        (?: ;[ ]?(?:Password|PASSWORD|Pwd|PWD) = | ;(?:password|pwd) =
          | (?:IDENTIFIED[ ]BY|identified[ ]by|(?:WITH|ENCRYPTED|LOGIN)[ ]PASSWORD)[ ]'
          | sshpass[ ]-p[ ]?["']?+ | --password[ ]["'] )
        (?P<value>[^\s;"'`\\]{4,128}+)(?<![,)\]}])
      require: secrets.literal
      variant: password
      link: key
      alone: high
      prefixes: [;Password=, ;PASSWORD=, ;Pwd=, ;PWD=, ; Password=, ; Pwd=, ;password=, ;pwd=, IDENTIFIED BY, identified by,
                 WITH PASSWORD, ENCRYPTED PASSWORD, LOGIN PASSWORD, sshpass -p, --password]
    - pattern: >-
        (?: curl[ ](?:[^\s|;&]{1,200}+[ ]){0,12}?(?:-u|--user)[ ]["']?+[\w.@-]{1,64}+:
          | mysql(?:dump|admin)?[ ](?:[^\s|;&]{1,80}+[ ]){0,8}?-p["']?+ )
        (?P<value>[^\s;"'`\\]{4,128}+)
      require: secrets.literal
      variant: password
      link: key
      alone: medium
      prefixes: ["curl ", "mysql -", "mysqldump -", "mysqladmin -"]
    # The session cookies of web frameworks. In a request's own Cookie header they are the recipient's.
    - pattern: >-
        (?<![\w?&-])(?:sessionid|PHPSESSID|JSESSIONID|ASP\.NET_SessionId|connect\.sid|laravel_session)=
        (?P<value>[\w%:+/-]{16,}+(?:\.[\w%+/-]{1,200}+){0,2}=*+)
      require: token
      link: key
      alone: medium
      prefixes: [sessionid=, PHPSESSID=, JSESSIONID=, ASP.NET_SessionId=, connect.sid=, laravel_session=]
    - pattern: '[\w%:.+/-]{16,}+=*+'
      require: token
      link: key
      labelled: medium
      keys: [session cookie, cookies session, cookies sessionid, cookies phpsessid, cookies jsessionid,
             cookies connect sid, cookies laravel session]
    - pattern: '(?<!\w)[Bb]earer[ ](?P<value>[\w.~+/-]{16,}+=*+)'
      require: random
      alone: high
      prefixes: ["Bearer ", "bearer "]
    - pattern: '(?i:bearer|basic|token)[ ](?P<value>[\w.~+/-]{8,}+=*+)'
      link: key
      hints: [authorization]
    - pattern: 'uthorization:[ ]Basic[ ](?P<value>[A-Za-z\d+/]{8,}+=*+)'
      require: secrets.issued
      link: key
      alone: high
      prefixes: ["uthorization: Basic "]
    - &quoted
      pattern: '\S.{2,}'
      require: password
      link: key
      variant: password
      keys: &password_keys [password, passwd, passphrase, password hash, password confirmation, hashed password,
                            password digest, pgpassword]
    - {<<: *quoted, variant: api_key, keys: &api_keys [api key, api token, secret access key]}
    - {<<: *quoted, variant: private_key, keys: [private key]}
    - {<<: *quoted, variant: null, keys: []}
    # Without quotes, a password has to be told from a word, a type or an expression.
    - &bare
      pattern: '[^\s"''`,;&<>\\]{5,}(?<![.)\]}])'
      require: bare_password
      link: verb
      labelled: medium
      variant: password
      keys: *password_keys
    - {<<: *bare, variant: api_key, keys: *api_keys}
    - {<<: *bare, variant: null, keys: []}
    - pattern: >-
        (?: (?<=--password[ ]) | (?<=with[ ]password[ ]) | (?<=and[ ]password[ ]) | (?<=using[ ]password[ ])
          | (?<=the[ ]password[ ]) | (?<=my[ ]password[ ])to[ ] )
        (?P<value>(?![$-])(?=[^\s\d]{0,40}\d)[^\s"'`,;&<>\\]{6,}(?<![.)\]}]))
      require: bare_password
      variant: password
      labelled: medium
      keys: [password]
    - pattern: '(?<=[Mm]y[ ]password[ ]is[ ])[A-Za-z]{6,40}+(?=[.,]|[ ]*+(?:\n|\Z))'
      require: secrets.spoken
      variant: password
      link: verb
      labelled: medium
      keys: [password]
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
    - Server=db;User Id=shop;Password=«wrensong»;Encrypt=true
    - CREATE USER shop IDENTIFIED BY '«wrensong»';
    - shopctl login --password «wren4821» --verbose
    - curl -s -u shop:«wrensong» https://api.fernpost.net/v1
    - mysql -u shop -p«wren4821» orders
    - I changed my password to «Wren4821!» yesterday
    - My password is «wrensong».
    - stored «$2b$12$NotARealHashNotARealHashNotARealHashNotARealHash01234»
    - "Cookie: theme=dark; sessionid=«n0tarealsessi0nn0tarealsessi0n00»"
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
    - Server=db;Password={0};Pwd=$DB_PASS;
    - shopctl login --password PASSWORD, or --password "$PASS", or --password option
    - curl -u user:password https://api.fernpost.net/v1
    - mysql -u shop -p orders --port=3306
    - My password is expired.
    - '{"session_id": "n0tarealsessi0nn0tarealsessi0n00"}'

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

one_time_code:
  name: one-time code
  groups: [credential]
  source: The code lengths of HOTP and TOTP (RFC 4226 and RFC 6238), and of codes sent by SMS
  keys: [otp, totp, otp code, totp code, one time code, verification code, sms code, mfa code, two factor code, login code]
  not_of: [card, erlang, site, domain]
  forms:
    - pattern: '\d{6}(?![ ](?:ms|seconds|times|users))'
    - pattern: '\d{4,8} | \d{3}[ -]\d{3}'
      link: verb
    - pattern: '(?P<value>\d{4,8})[ ]is[ ]your[ ](?:[\w-]{1,20}[ ]){0,3}?(?:OTP|(?i:(?:verification|login|one.time)[ ]code))'
      link: key
      alone: high
      prefixes: [" is your "]
      lead: '[0-9]'
  matches:
    - Your verification code is «482193».
    - '{"otp": "«4821»"}'
    - «482193» is your Fernpost login code
  ignores:
    - '{"otp_length": 6, "otp": "26.2.1", "status_code": 4821, "otp_ttl": 300000}'

security_answer:
  name: answer to a security question
  groups: [credential]
  source: Knowledge-based authentication, as NIST SP 800-63 describes it
  keys: [security answer, secret answer, security question answer, challenge answer, recovery answer, memorable word]
  forms:
    - pattern: '\w.{1,80}'
      require: answers.answer
      link: key
    - pattern: '[^\W_]{3,30}+(?:[ ][A-Z][a-z]{1,30}+(?!:)){0,3}(?=[.,;&]|[ ]*+(?:\r?\n|\Z))'
      require: answers.answer
      link: sign
      labelled: medium
  matches:
    - '{"security_answer": "«my first bicycle»"}'
    - "Security answer: «Biscuit»"
  ignores:
    - '{"security_question": "Name of a first pet?", "answer": "Biscuit", "security_answer": "Enter an answer"}'
    - "security_answer: str"

recovery_phrase:
  name: wallet recovery phrase
  groups: [credential, financial]
  source: BIP 39, whose phrases have 12 to 24 words of three to eight letters
  keys: [recovery phrase, seed phrase, mnemonic phrase, backup phrase, secret phrase, seed words]
  forms:
    - pattern: '[a-z]{3,8}+(?:[ ][a-z]{3,8}+\b){11,24}+'
      require: secrets.recovery_phrase
      link: verb
      hints: [mnemonic, seed]
  matches:
    - "Seed phrase: «apple river stone cloud tiger lemon piano window garden silver rocket maple»"
  ignores:
    - '{"mnemonic": "every good boy deserves fudge", "seed": 42}'
    - A seed phrase is the list that you must keep safe and never share with any other person.
