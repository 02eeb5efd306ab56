national_id:
  name: national ID number
  groups: [government_id]
  source: The UK's National Insurance number; others by their label
  sample: end
  keys: [national id, national identity number, national identification number, national insurance, nino, identity card,
         id card number, government id, nric, dni, bsn, pesel, personnummer]
  forms:
    - pattern: '[A-Z]{2}[ ]?\d\d[ ]?\d\d[ ]?\d\d[ ]?[A-D]'
      phrases: [ni number]
    - pattern: '(?=[A-Z-]{0,6}\d)[A-Z\d][A-Z\d-]{5,18}[A-Z\d] | \d{2,6}(?:[ ]\d{2,6}){2,4}'
      require: not_date
      labelled: medium
  matches:
    - National Insurance number «JT 48 21 93 C»
    - '{"national_id": "«S4821937D»"}'
  ignores:
    - S4821937D

sin:
  name: Canadian Social Insurance Number
  groups: [government_id]
  source: Nine digits with a Luhn check digit; stdnum.ca.sin
  sample: end
  keys: [sin, social insurance]
  forms:
    - pattern: '\d{3}([ -]?)\d{3}\1\d{3}'
      check: stdnum.ca.sin
  matches:
    - My SIN is «130 692 544»
    - '{"sin": "«046454286»"}'
  ignores:
    - 130 692 544
    - '{"sin": 0.841470984}'
