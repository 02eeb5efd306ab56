loyalty_number:
  name: loyalty number
  groups: [identity]
  source: The numbers share no format, so only a label marks one
  sample: end
  keys: [loyalty number, loyalty no, loyalty card, loyalty card number, frequent flyer, frequent flier, rewards number]
  forms:
    - pattern: '(?=[A-Z-]{0,8}\d)(?=[A-Z\d-]{6})[A-Z\d]{1,20}+(?:-[A-Z\d]{1,12}+){0,3} | \d{4}(?:[ ]\d{3,4}){1,3}'
      require: answers.reference
      labelled: medium
  matches:
    - Frequent flyer number «FP48217730»
  ignores:
    - '{"loyalty_points": 482177, "loyalty_card": "gold"}'

booking_reference:
  name: booking reference
  groups: [identity]
  source: The six-character record locators of airlines, and the ten-digit PNR of Indian Railways
  keys: [pnr, record locator, booking reference, booking ref, booking code, reservation code, reservation number]
  not_of: [capacity]
  forms:
    - pattern: '(?=[A-Z]{0,5}\d)[A-Z\d]{6} | \d{10}'
      labelled: medium
      keys: &passenger [pnr, record locator]
    - pattern: '(?!NUMBER|STATUS)[A-Z]{6}'
      link: verb
      labelled: medium
      keys: *passenger
    # A PNR opens a passenger's record. Any other booking's reference is much like an order number, and needs a key.
    - pattern: '(?!NUMBER|STATUS)[A-Z]{6} | (?=[A-Z-]{0,6}\d)(?=[A-Z\d-]{6})[A-Z\d]{2,12}+(?:-[A-Z\d]{2,12}+){0,2}'
      link: key
      labelled: medium
  matches:
    - Your PNR is «K7QD2M».
    - '{"record_locator": "«QWZRTP»", "booking_reference": "«BK-482177»"}'
  ignores:
    - Check PNR STATUS online
    - '{"reference": "K7QD2M", "booking_reference": "pending"}'
