vin:
  name: vehicle identification number
  groups: [device]
  source: ISO 3779, with the check digit of 49 CFR 565.15
  sample: end
  keys: [vin, vehicle identification number, chassis number, chassis no]
  forms:
    - pattern: '(?=\d{0,9}[A-Z])[A-HJ-NPR-Z\d]{13}\d{4}'
      check: vin
      alone: medium
      shapes: ["9aa", "9a9", "aaa9", "aa9", "a9a", "aaaa9", "aaaaa9", "aaaaaa9"]
      against: [numbers, goods]
  matches:
    - Sold «1M8GDM9AXKP042788» today
    - "VIN: «WVWZZZ1JZXW000017»"
  ignores:
    - Sold 1M8GDM9A1KP042788 today
