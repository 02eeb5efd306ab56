ssn:
  name: US Social Security number
  groups: [government_id]
  source: The Social Security Administration's unassigned ranges; stdnum.us.ssn
  sample: end
  keys: [ssn, social security, ss no, ss number, soc sec, social security card]
  forms:
    - pattern: '\d{3}-\d\d-\d{4}'
      check: stdnum.us.ssn
      alone: medium
      shapes: ["999-99-9999"]
      against: [goods]
      hints: [tax id, tin, national id]
    - pattern: '\d{3}[ ]?\d\d[ ]?\d{4}'
      check: stdnum.us.ssn
      hints: [ss, social]
      phrases: [ss, my social]
    # Any separator, and a scanner's O for 0 and l for 1.
    - pattern: '[\dOIl](?:(?:[ ._/-]|[.-][ ]|[ ][ .-])?[\dOIl]){8}(?![ .-]\d{1,3}\b)'
      require: mostly_digits
      labelled: medium
      near: true
      phrases: [ss]
  matches:
    - It is «536-41-8827».
    - "{'ssn': '«536418827»'}"
    - SSN «536.41.8827», SS# «536418827» and ssn «536-4l-8827»
    - The SSN we have on file is «536418827».
    - SSN «900-41-8827»
  ignores:
    - 900-41-8827
    - "536418827"
    - SSN lookup for order 536418827
    - part number 536-41-8827
