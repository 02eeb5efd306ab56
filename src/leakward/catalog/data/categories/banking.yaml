card:
  name: payment card number
  groups: [financial]
  source: ISO/IEC 7812 with the networks' issuer ranges; stdnum.luhn
  sample: end
  keys: [card number, card no, credit card, debit card, cc number, cc num, primary account number, payment card,
         bank card]
  not_of: [id, identity, aadhaar, aadhar, loyalty, gift, library, sim, health, rewards, membership, pan, ration,
           voter, insurance]
  forms:
    - pattern: >-
        (?:4\d{3}|5[0-8]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720|35[2-8]\d|6[0245]\d\d|8[12]\d\d)
        (?P<gap>[ -])\d{4}(?P=gap)\d{4}(?P=gap)\d{4}(?![ ]\d{4}\b)
        | 3[04678]\d\d[ -]\d{6}[ -]\d{4,5} | 3[04678]\d\d(?:[ -]\d{4}){2}[ -]\d{2,3}
      check: stdnum.luhn
      alone: high
      shapes: ["9999[ -]9999[ -]9999[ -]99", "9999[ -]999999[ -]9999"]
      against: [goods]
      not_after: '\b\d{4}[ ]'
    - pattern: >-
        (?:4\d{3}|5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720|35[2-8]\d|6[025]\d\d|64[4-9]\d|508\d)\d{12}
        | 3[47]\d{13} | 3(?:0[0-5]|[68]\d)\d{11} | (?:2131|1800)\d{11} | 4\d{18}
      check: stdnum.luhn
      alone: medium
      shapes: ["999999999999999?9?[ .:]", "9999999999999999999[ .:]"]
      against: [numbers, goods]
      not_after: '[\w:][:/] | \#'
    - pattern: &any_card '\d{12,19} | \d{4}(?:[ -]\d{4}){2}(?:[ -]\d{4}(?:\d{3}|[ -]\d{3}(?![ ]?/))?|[ -]\d{1,3}(?![ ]?/))?'
      check: stdnum.luhn
      hints: [pan]
      phrases: [card, visa, mastercard, amex, american express, maestro, rupay, diners club, jcb, discover]
    # `card: 16 digits` leaves no doubt, though the word alone is no key.
    - pattern: '[1-6]\d{13,18} | [1-6]\d{3}(?:[ -]\d{4}){2}[ -]\d{1,7}'
      link: sign
      hints: [card, cc]
    - pattern: *any_card
      require: stdnum.luhn
      hints: [card, cc, amex, american express, mastercard]
    - pattern: '[\dOIl](?:(?:[ ._/-]|[.-][ ]|[ ][.-])?[\dOIl]){12,15}'
      require: mostly_digits
      labelled: medium
  matches:
    - Pay with «4111 1111 1111 1111» 12/29
    - «378282246310005»
    - '{"card": {"number": «4242424242424242»}}'
    - "Card: «3782-8224-6310-006»"
    - The card that I lost was «501837539896»
    - card number «4111 1111 1111 1112»
  ignores:
    - 4111 1111 1111 1112
    - '{"order_id": "4242424242424242"}'
    - "Rewards #4242-4242-4242-4242"
    - "0.4242424242424242"
    - "card number: XXXX XXXX XXXX 1234"

cvv:
  name: card security code
  groups: [financial, credential]
  source: The PCI Security Standards Council's glossary, "card verification code"
  keys: [cvv, cvc, card security code, card verification value, card verification code]
  forms:
    - pattern: '\d{3,4}'
      hints: [security code, card code, csc]
      phrases: [security code]
  matches:
    - '{"cvv": «123», "card[cvc]": "«0042»"}'
    - CVV2 is «914».
  ignores:
    - '{"cvc_check": "pass", "cvv": "***"}'

iban:
  name: IBAN
  groups: [financial]
  source: ISO 13616; stdnum.iban
  sample: end
  keys: [iban]
  forms:
    - pattern: '[A-Z]{2}\d\d(?:[A-Z\d]{11,30}|(?:[ ][A-Z\d]{4}){2,7}(?:[ ](?=[A-Z]{0,2}\d)[A-Z\d]{1,3})?)'
      check: iban
      alone: high
      shapes: ["aa99 ?[9a][9a][9a][9a]"]
    - pattern: '[a-z]{2}\d\d[a-z\d]{11,30}'
      require: iban
      alone: medium
      shapes: ["aa99[9a][9a][9a][9a]9999"]
    - pattern: '[a-z]{2}\d\d[a-z\d]{11,30} | (?i:[a-z]{2}\d\d[a-z\d]{0,28}(?:[ -](?=[a-z]{0,4}[ ]?\d)[a-z\d]{1,28}){1,8})'
      require: long_enough
      check: iban
  matches:
    - Send it to «GB82 WEST 1234 5698 7654 32» today
    - «DE89370400440532013000»
    - iban «de89 3704 0044 0532 0130 00» or «de89370400440532013000»
    - "IBAN: «DE89370400440532013001»"
  ignores:
    - DE89370400440532013001

swift_bic:
  name: SWIFT code
  groups: [financial]
  source: ISO 9362; stdnum.bic
  sample: start
  keys: [bic, swift code, swift bic, bic code]
  forms:
    - pattern: '[A-Z]{6}[A-Z\d]{2}(?:[A-Z\d]{3})?'
      require: stdnum.bic
      hints: [swift]
  matches:
    - BIC «DEUTDEFF500»
    - '{"swift": "«HDFCINBB»"}'
  ignores:
    - DEUTDEFF500
    - SWIFT code REQUIRED

bank_account:
  name: bank account number
  groups: [financial]
  source: Account numbers share no format, so only a label marks one
  sample: end
  keys: [bank account, account number, account no, account num, acct number, acct no, a/c, savings account,
         checking account, current account, acct, acc no, bban]
  not_of: [aws, cloud, service, gl, ledger]
  forms:
    - pattern: '\d{6,18} | \d{2,6}(?:[ -]\d{3,8}){1,4}(?:[ -]\d{1,2})?'
      require: not_date
    - pattern: '[A-Z]{1,4}-?\d{7,20}'
      labelled: medium
    # Twelve digits under a bare `account` are more often Amazon's.
    - pattern: '\d{8,11} | \d{13,18}'
      hints: [checking, savings]
      phrases: [account]
    - pattern: '\d{12}(?=[\s,;|]{1,4}(?i:ifsc|routing|sort[ ]code|swift|bank))'
      phrases: [account]
  matches:
    - "Account: «50100234567», savings: «48219370»"
    - '{"bank_account": {"account_number": "«000123456789»"}}'
    - A/c no. «50100 2345 67891»
  ignores:
    - '{"account_id": "50100234567891", "aws_account_number": "501002345678"}'

bank_routing:
  name: bank routing number
  groups: [financial]
  source: ABA routing numbers (stdnum.us.rtn), UK sort codes and Australian BSB numbers
  sample: end
  keys: [routing number, routing no, aba, aba routing, sort code, bsb, transit number]
  forms:
    - pattern: '\d{9}'
      check: stdnum.us.rtn
      hints: [routing]
    - pattern: '\d\d[ -]?\d\d[ -]?\d\d | \d{3}-\d{3} | \d{5}(?:-\d{3})?'
  matches:
    - routing number «110000000»
    - "Sort code: «20-41-77»"
  ignores:
    - '{"routing_key": "110000000"}'
