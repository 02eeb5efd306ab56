crypto_wallet:
  name: crypto wallet address
  groups: [financial]
  source: Bitcoin's Base58Check and Bech32 (stdnum.bitcoin), and Ethereum's 20-byte addresses
  sample: end
  keys: [wallet, wallet address, crypto wallet, bitcoin address, btc address, ethereum address, eth address]
  forms:
    - pattern: 'bc1[a-z\d]{25,87}'
      check: stdnum.bitcoin
      alone: high
      prefixes: [bc1]
    - pattern: '[13][a-km-zA-HJ-NP-Z1-9]{25,34}'
      check: stdnum.bitcoin
      hints: [address]
      phrases: [bitcoin, btc]
    - pattern: '0x[0-9a-fA-F]{40}'
      phrases: [ethereum, eth]
  matches:
    - Send to «bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4»
    - '{"wallet": "«0x52908400098527886E0F7030069857D2E4169EE7»"}'
  ignores:
    - '{"wallet": "paytm", "commit": "0x52908400098527886e0f7030069857d2e4169ee7"}'

card_expiry:
  name: card expiry date
  groups: [financial]
  source: ISO/IEC 7813, and the names that payment forms and HTML autocomplete give it
  keys: [card expiry, card expiration, card exp, cc exp, card expiry date, card expiration date, card exp date]
  forms:
    - pattern: '(?:0[1-9]|1[0-2])[ ]?/[ ]?(?:20)?[2-4]\d(?![ ]?/)'
      phrases: [valid thru]
    - pattern: '(?:0[1-9]|1[0-2])-?(?:20)?[2-4]\d | 20[2-4]\d-(?:0[1-9]|1[0-2])'
      link: sign
    - pattern: '0?[1-9] | 1[0-2] | (?:20)?[2-4]\d'
      link: sign
      labelled: medium
      keys: [card exp month, card exp year, card expiry month, card expiry year, card expiration month,
             card expiration year, cc exp month, cc exp year]
    # Little but a card expires in a month without a day.
    - pattern: '(?:0[1-9]|1[0-2])/[2-4]\d(?![ ]?/)'
      link: sign
      hints: [expiry, expiry date, exp date, expiration date, exp]
    - pattern: >-
        (?: (?<=\d{4}[ -]\d{4}) | (?<=\d{4}[ -]\d{4},) | (?<=\d{13}) | (?<=\d{13},) )
        [ ]exp(?:ires|iry|\.)?[ ](?P<value>(?:0[1-9]|1[0-2])/(?:20)?[2-4]\d)(?!/)
      link: key
      alone: medium
      prefixes: [" exp ", " exp. ", " expires ", " expiry "]
  matches:
    - '{"card": {"exp_month": «12», "exp_year": «2031»}}'
    - "Card expiry: «09/29»"
  ignores:
    - '{"exp": 1761938204, "expiry": "2029-09-01", "expiration_date": "09/29/2031"}'

card_track:
  name: magnetic stripe data
  groups: [financial, credential]
  source: Tracks 1 and 2 of ISO/IEC 7813
  keys: [track data, magstripe, magnetic stripe]
  forms:
    - pattern: '%B\d{13,19}\^[A-Za-z /.''-]{2,26}\^\d\d(?:0[1-9]|1[0-2])\d{3}[\dA-Z]{0,50}+\??'
      alone: high
      prefixes: ["%B3", "%B4", "%B5", "%B6", "%B2"]
    # The number before the sign is left to `card`.
    - pattern: ';?[2-6]\d{14,15}=(?P<value>\d\d(?:0[1-9]|1[0-2])[125-7][024][0-7]\d{0,20}+)\??'
      alone: medium
      shapes: ["9999999999999999? 9999999"]
    - pattern: '[2-6]\d{12,18}D\d\d(?:0[1-9]|1[0-2])\d{3,24}+F?'
      hints: [track]
  matches:
    - Read «%B4111111111111111^VOSS/MIRA^29121010000000000?» at the till
    - '{"track2": "«4111111111111111D29121010000000»"}'
  ignores:
    - '{"track": "Blue in Green", "track_data": "48213"}'

credit_score:
  name: credit score
  groups: [financial]
  source: The ranges of FICO, VantageScore and CIBIL scores
  keys: [credit score, fico, fico score, cibil, cibil score, vantage score, bureau score]
  not_of: [min, max, minimum, maximum, avg, average, mean, median, good, perfect, required]
  forms:
    - pattern: '(?:[3-8]\d\d|900)(?![ ]?[-–+]|[ ](?:to|or|and[ ](?:above|up))\b)'
      link: verb
      phrases: [has a credit score, i have a credit score]
  matches:
    - My credit score is «712».
    - '{"cibil_score": «781»}'
  ignores:
    - '{"score": 712, "min_credit_score": 620}'
    - A good credit score is 700 or more.

insurance_policy:
  name: insurance policy number
  groups: [financial]
  source: The numbers share no format, so only a label marks one
  sample: end
  keys: [policy number, policy no, insurance policy, insurance policy id]
  not_of: [iam, access, security, firewall, retention, privacy, routing, ike, isakmp]
  forms:
    - &reference
      pattern: '(?=[A-Z/-]{0,12}\d)(?=[A-Z\d/-]{6})[A-Z\d]{1,24}+(?:[/-][A-Z\d]{1,16}+){0,4}'
      require: answers.reference
      labelled: medium
  matches:
    - Claim under policy no. «HM-4821-7730»
  ignores:
    - '{"policy_id": "48217730", "policy": "AES256", "policy_number": 12}'

loan_account:
  name: loan account number
  groups: [financial]
  source: The numbers share no format, so only a label marks one. An "account number" of any kind is a `bank_account`
  sample: end
  keys: [loan number, loan no, loan id, loan reference, mortgage number]
  forms:
    - {<<: *reference, hints: [loan account, mortgage account]}
  matches:
    - '{"loan_number": "«LN-00482137»", "loan_account": "«4821773055»"}'
  ignores:
    - '{"loan_amount": 482100, "loan_id": 12}'
