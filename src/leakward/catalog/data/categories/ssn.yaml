ssn:
  name: US Social Security number
  groups: [government_id]
  source: The Social Security Administration's unassigned ranges; stdnum.us.ssn
  sample: end
  keys: [ssn, social security]
  forms:
    - pattern: '\d{3}-\d\d-\d{4}'
      check: stdnum.us.ssn
      alone: medium
      shapes: ["999-99-9999"]
      against: [goods]
      hints: [tax id, tin, national id]
    - pattern: '\d{3}[ ]?\d\d[ ]?\d{4}'
      check: stdnum.us.ssn
  matches:
    - It is «536-41-8827».
    - "{'ssn': '«536418827»'}"
    - SSN «900-41-8827»
  ignores:
    - 900-41-8827
    - "536418827"
    - part number 536-41-8827
