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
        @(?:[A-Za-z0-9À-ɏ][A-Za-z0-9À-ɏ-]{0,62}+\.){1,8}(?:[a-z]{2,24}+|[A-Z]{2,24}+|[A-Z][a-z]{1,2}+|(?i:com|org|net|edu|gov))
        (?!:[\w~-]{0,64}/|\()
      require: mailbox
      alone: high
      shapes: ["*[a9_ -]@[a9]"]
      lead: "[A-Za-z0-9À-ɏ._%+'-]"
      not_after: >-
        ://[^\s/@?\#,]*+ | (?i:message-id|content-id|in-reply-to):[ ]?< | \bcid:
        | \b(?:ssh|sftp|mosh|ssh-copy-id)[ ](?:-\w++[ ](?:[^\s-]\S*+[ ])?){0,3}
      against: [messages]
    - pattern: >-
        [A-Za-z0-9][\w.+-]{0,63}+[ ]?[\[({](?i:at)[\])}][ ]?
        (?:[A-Za-z0-9-]{1,63}+(?:\.|[ ]?[\[({](?i:dot)[\])}][ ]?)){1,4}[A-Za-z]{2,6}
      alone: medium
      prefixes: ["[at]", "(at)", "{at}", "[AT]", "(AT)"]
      lead: '(?:^[ ]|[\w.+-])'
  matches:
    - Write to «mira.voss+shop@fernpost.net».
    - "'«mira@example.com»'"
    - Mail <«sean.o'neil@mail.shop.test»>
    - mailto:«josé@fernpost.net»?subject=Hi
    - https://shop.example/find?user=«mira@fernpost.net»
    - «mira.voss [at] fernpost [dot] net» or «MIRA@fernPost.CoM»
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
         mob no, cell number, cell no, landline, ph no, callback number, caller id, phone home, phone work,
         phone mobile, phone cell, phone office]
  forms:
    - pattern: '\+91[ -]?(?:[6-9]\d{4}[ -]?\d{5}|[6-9]\d\d[ -]\d{3}[ -]\d{4})'
      variant: phone_in
      alone: high
      shapes: ["+99[ -]?999"]
    - pattern: '(?:91[ -]?|0)?[6-9]\d{4}[ -]?\d{5}'
      variant: phone_in
      near: true
      hints: &phone_hints [contact, to, from, recipient, destination, cell, mob, ph, caller, callee, callback, sms, wa id]
      phrases: &phone_phrases [call, call me, call him, call her, call us, reach me, reach him, reach her, contact me,
                               text me, my number, his number, her number, sms to, otp to, otp sent to, my cell]
    # Numbers whose end is known come first, so that they do not take in a number that follows.
    - pattern: >-
        (?: \+[1-9]\d{9,14} | \+1[ .-]?\(?\d{3}\)?[ .-]?\d{3}[ .-]?\d{4}
        | \+[1-9](?:[ -]?\(\d{1,4}\))?(?:[ -]?\d){1,3}(?:[ -]?\(\d{1,4}\))?(?:[ -]?\d){3,13}
        | \+\d{1,3}(?:\.\d{1,4}){3,5} | \+\d{1,3}\.\d{2,4}\.\d{4,8} )
        (?:[ ]?(?i:x|ext\.?)[ ]?\d{1,6})?
      check: dialable
      alone: high
      shapes: ["+9"]
      against: [helplines]
    # North America's form. With brackets, a country code or an extension it needs no assigned area code.
    - pattern: >-
        (?: (?:(?:00)?1[ .-]?)?(?:\(\d{3}\)[ -]?\d{3}[ .-]|[2-9]\d\d-\d{3}-|[2-9]\d\d\.\d{3}\.)\d{4}
        | (?:00)?1-\d{3}-\d{3}-\d{4} | \d{3}[.-]\d{3}[.-]\d{4}(?=x\d) )
        (?:[ ]?(?i:x|ext\.?)[ ]?\d{1,6})?
      alone: medium
      shapes: ["999  ?999[ .-]9999", "999 -999-9999", "9?9?9?[-.]?999[-.]999[-.]9999"]
      lead: '[(]'
      against: [numbers, goods, helplines]
      hints: *phone_hints
    # A national number with its trunk zero, grouped as Britain, France, Australia or Germany do, and Brazil's form.
    - pattern: >-
        0[1-9](?P<gap>[ .])\d\d(?:(?P=gap)\d\d){3} | 07\d{3}[ ]\d{6} | 0[12]\d[ ]\d{4}[ ]\d{4} | 04\d\d[ ]\d{3}[ ]\d{3}
        | \(0[1-9]\d{0,3}\)[ -]?\d{3,4}[ -]?\d{3,4} | \([1-9]\d\)[ ]?9?\d{4}-\d{4}
      require: not_counting
      alone: medium
      shapes: ["99[ .]99[ .]99[ .]99[ .]99", "99999 999999", "999 9999 9999", "9999 999 999", "999?9?9? [ -]999"]
      lead: '[(]'
      not_after: '\d[ .]'
      against: [numbers, goods, helplines]
    # Any grouping, after a weak label, near a word for calling or beside other contact details.
    - pattern: >-
        (?!(?:19|20)\d\d[-/.]\d\d[-/.])
        (?: (?:00\d{1,3}[ .-]?|1[ .-]?)?\(?\d{3}\)?(?P<gap>[ ._/-]{1,2})\d{3}(?P=gap)\d{4} | 1?[2-9]\d{9} | 0[1-9]\d{7,10}
        | \(?0\d{1,4}\)?(?:[ ./-]{1,2}\d{2,8}){1,4} | \(?\d{2,5}\)?(?:[ .-]\d{2,5}){2,4} | [6-9]\d{4}[ -]\d{5} )
        (?:[ ]?(?i:x|ext\.?)[ ]?\d{1,6})?
      require: phone_like
      alone: medium
      shapes: ["9999999999", "99?9?9?9?[ ._/-] ?99?9?[ ._/-]99", "999?9?9?[ ._/-] ?9999"]
      lead: '[(]'
      not_after: '\d[ .,/-] | [$€£₹\#] | \w[:/]'
      support: calls
      beside: [person_name, email, address, phone]
      against: [numbers, goods, helplines]
      hints: *phone_hints
      phrases: *phone_phrases
    # A scanner reads O for 0 and l for 1.
    - pattern: >-
        \+?[ ]?\(?[\dOIl]{1,5}\)?(?:[ .-]?\(\d{1,4}\))?(?:(?:[ ._/-]|[.-][ ])?[\dOIl](?![a-km-wyz])){4,13}
        (?:[ ]?(?i:x|ext\.?)[ ]?\d{1,6})?
      require: phone_digits
      phrases: [call me, reach me, text me, my number]
  matches:
    - Ring «+44 20 7946 0958» after six
    - Rang «+15555550100» 12 times
    - «+1 (415) 555-0132»
    - Office «(415) 555-0132» or «415-555-0133»
    - '{"contact": "«9876543210»", "to": «919876543210»}'
    - "Phone no.: «030 5557 0142»"
    - Desk «+1-415-555-0132x769», «001-415-555-0132», «(049) 555-0132» or «415.555.0132 ext. 4»
    - Joignable au «06 39 98 12 34», «07700 900123» or «(11) 95550-1234»
    - She can be reached after six at «415 555 0132».
    - «030 5557 0142» (mobile)
    - "Phone:\n«030 5557 0142»"
    - "Phone: «4l5-555-O132»"
    - Call me on «98765 43210».
  ignores:
    - "9876543210"
    - "2024-03-01T10:00:00+05:30"
    - "+12.3456789"
    - "+9991234567890"
    - '{"from": 1761938204, "to": 1761938999}'
    - '{"phone_number_id": "9876543210", "mobile": true}'
    - "phone: 2024-03-01"
    - The call took 4155550132 ns, and the call id 4155550132 failed
    - "Helpline: 415-555-0132"
    - Called on 2024-03-01 10 30, for 01 02 03 04 05
    - The office sold 12 500 000 units
    - "def f(phone: str)"
