# The fields are described in catalog/categories.py. In `matches`, «» marks each value to be found; in `ignores`,
# nothing at all may be found at medium confidence or above. Patterns are verbose: a space is written [ ].

email:
  name: email address
  groups: [contact]
  source: RFC 5322, section 3.4.1, without quoted local parts and address literals
  sample: email
  keys: [email, e mail, email address, email id]
  forms:
    - pattern: >-
        [A-Za-z0-9À-ɏ_][A-Za-z0-9À-ɏ._%+'-]{0,127}+
        @(?:[A-Za-z0-9À-ɏ][A-Za-z0-9À-ɏ-]{0,62}+\.){1,8}(?:[a-z]{2,24}+|[A-Z]{2,24}+|[A-Z][a-z]{1,2}+)
        (?!:[\w~-]{1,64}/|\()
      require: mailbox
      alone: high
      shapes: ["*[a9_ -]@[a9]"]
      lead: "[A-Za-z0-9À-ɏ._%+'-]"
      not_after: '://[^\s/@?#,]*+ | (?i:message-id|content-id|in-reply-to):[ ]?< | \bcid:'
      against: [messages]
  matches:
    - Write to «mira.voss+shop@fernpost.net».
    - "'«mira@example.com»'"
    - Mail <«sean.o'neil@mail.shop.test»>
    - mailto:«josé@fernpost.net»?subject=Hi
    - https://shop.example/find?user=«mira@fernpost.net»
    - Ask «an@fernpost.net» or «mira@fernpost.studio».
  ignores:
    - left-pad@1.2.3 and react@18.0.0-rc.next
    - logo@2x.png
    - Views are registered with the@app.route decorator, and set up using@pytest.fixture
    - git@github.com:acme/shop.git
    - https://4f1c9a@o12.ingest.sentry.io/45
    - m***@f***.net
    - '{"Message-ID": "<20240101.4471@mail.fernpost.net>"}'

phone:
  name: phone number
  groups: [contact]
  source: ITU-T E.164, the North American and Indian numbering plans, and the lengths in libphonenumber
  sample: end
  keys: [phone, telephone, tel, mobile, cellphone, cell phone, msisdn, whatsapp, fax, contact number, contact no,
         mob no, cell number, landline]
  forms:
    - pattern: '\+91[ -]?(?:[6-9]\d{4}[ -]?\d{5}|[6-9]\d\d[ -]\d{3}[ -]\d{4})'
      variant: phone_in
      alone: high
      shapes: ["+99[ -]?999"]
    - pattern: '(?:91[ -]?|0)?[6-9]\d{4}[ -]?\d{5}'
      variant: phone_in
      hints: &phone_hints [contact, to, from, recipient, destination, cell, mob, caller, callee, sms, wa id]
      phrases: &phone_phrases [call, call me, call him, call her, call us, reach me, reach him, reach her, contact me,
                               text me, my number, his number, her number, sms to, otp to, otp sent to]
    # Numbers whose end is known come first, so that they do not take in a number that follows.
    - pattern: >-
        \+[1-9]\d{9,14} | \+1[ -]?\(?\d{3}\)?[ -]?\d{3}[ -]?\d{4}
        | \+[1-9](?:[ -]?\(\d{1,4}\))?(?:[ -]?\d){1,3}(?:[ -]?\(\d{1,4}\))?(?:[ -]?\d){3,13}
        | \+\d{1,3}(?:\.\d{1,4}){3,5}
      check: dialable
      alone: high
      shapes: ["+9"]
    - pattern: '(?:1[ .-]?)?(?:\([2-9]\d\d\)[ ]?[2-9]\d\d[ .-]|[2-9]\d\d-[2-9]\d\d-|[2-9]\d\d\.[2-9]\d\d\.)\d{4}'
      alone: medium
      shapes: ["999  ?999[ .-]9999", "9?-?999-999-9999", "999.999.9999"]
      lead: '[(]'
      against: [numbers, goods]
      hints: *phone_hints
    - pattern: '1[2-9]\d\d[2-9]\d{6} | \(?0\d{1,4}\)?[ -]\d{3,4}[ -]?\d{3,4}'
      require: phone_digits
      hints: *phone_hints
      phrases: *phone_phrases
    - pattern: '\+?\(?\d{1,5}\)?(?:[ .-]?\(\d{1,4}\))?(?:[ .-]?\d){4,13}'
      require: phone_digits
      phrases: [call me, reach me, text me, my number]
  matches:
    - Ring «+44 20 7946 0958» after six
    - Rang «+15555550100» 12 times
    - «+1 (415) 555-0132»
    - Office «(415) 555-0132» or «415-555-0133»
    - '{"contact": "«9876543210»", "to": «919876543210»}'
    - "Phone no.: «030 5557 0142»"
    - Call me on «98765 43210».
  ignores:
    - "9876543210"
    - "2024-03-01T10:00:00+05:30"
    - "+12.3456789"
    - "+9991234567890"
    - '{"from": 1761938204, "to": 1761938999}'
    - '{"phone_number_id": "9876543210", "mobile": true}'
    - "phone: 2024-03-01"
    - "def f(phone: str)"
