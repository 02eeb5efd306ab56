health_id:
  name: health identifier
  groups: [medical, government_id]
  source: India's ABHA number and address, the NHS number (stdnum.gb.nhs), and record numbers by their label
  sample: end
  keys: [health id, abha, abha id, abha address, nhs, mrn, medical record, medicare, medicare id, medicaid id,
         health card, health insurance number, health insurance id]
  forms:
    - pattern: '\d\d[ -]\d{4}[ -]\d{4}[ -]\d{4}'
    - pattern: '\d{3}[ -]?\d{3}[ -]?\d{4}'
      check: stdnum.gb.nhs
    - pattern: '[A-Za-z0-9][\w.]{2,31}@(?:abdm|sbx)'
      alone: high
      shapes: ["*[a9]@aaa"]
      lead: '[A-Za-z0-9_.]'
    - pattern: '(?=[A-Z-]{0,8}\d)[A-Z\d][A-Z\d-]{4,18}[A-Z\d]'
      labelled: medium
  matches:
    - ABHA number «91-4821-7730-5526»
    - NHS no. «943 476 5919»
    - '{"mrn": "«MR-0048213»"}'
    - Linked «mira.voss@abdm» today
  ignores:
    - '{"health_check_id": "48217730"}'
