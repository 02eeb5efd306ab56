health_id:
  name: health identifier
  groups: [medical, government_id]
  source: >-
    India's ABHA number and address; the NHS number (stdnum.gb.nhs); the CMS's layout of the Medicare Beneficiary
    Identifier; British Columbia's PHN (stdnum.ca.bc_phn); the check digits of Australia's Medicare card and IHI,
    Ontario's health number, Germany's KVNR and Brazil's CNS; record and plan numbers by their label
  sample: end
  keys: [health id, health number, health card, health insurance number, health insurance id, health insurance card,
         healthcare number, healthcare id, mrn, medical record, medical record id, med rec, medical id,
         health record number, health record id, patient id, patient identifier, patient number, patient no,
         hospital number, uhid, medicaid, medicaid id, health plan id, health plan number, plan beneficiary,
         plan beneficiary id, plan member id, insurance member id, insurance member number, insurance subscriber id,
         ehic]
  forms:
    - variant: in_abha
      pattern: '\d\d[ -]\d{4}[ -]\d{4}[ -]\d{4}'
    - variant: in_abha
      pattern: '\d\d[ -]?\d{4}[ -]?\d{4}[ -]?\d{4}'
      keys: [abha, abha id, abha card, ayushman bharat health account]
    - variant: in_abha
      pattern: '[A-Za-z0-9][\w.]{2,31}@(?:abdm|sbx|ndhm)'
      alone: high
      shapes: ["*[a9]@aaa"]
      lead: '[A-Za-z0-9_.]'
    - variant: in_abha
      pattern: '[A-Za-z0-9][\w.]{2,31}@[a-z]{2,12}'
      keys: [abha, abha id, abha address, phr address]
    - variant: us_medicare
      pattern: '(?!.{0,10}[BILOSZ])[1-9][A-Z][A-Z\d]\d-[A-Z][A-Z\d]\d-[A-Z]{2}\d\d'
      alone: medium
      shapes: ["9a[9a]9-a[9a]9-aa99"]
      against: [goods]
    - variant: us_medicare
      pattern: '[1-9][A-Z][A-Z\d]\d[ -]?[A-Z][A-Z\d]\d[ -]?[A-Z]{2}\d\d'
      keys: [mbi, medicare, medicare id, medicare card, medicare beneficiary, medicare beneficiary id,
             medicare beneficiary identifier]
    - variant: ca_bc_phn
      pattern: '9\d{3}[ -]?\d{3}[ -]?\d{3}'
      check: stdnum.ca.bc_phn
      keys: [phn, personal health number]
    - variant: uk_nhs
      pattern: '\d{3}[ -]?\d{3}[ -]?\d{4}'
      check: stdnum.gb.nhs
      keys: [nhs, nhs id, national health service]
    - variant: uk_chi
      pattern: '[0-3]\d[01]\d{3}[ ]?\d{4}'
      keys: [chi number, chi no, community health index]
    - variant: au_medicare
      pattern: '[2-6]\d{3}[ -]?\d{5}[ -]?\d(?:[ /-]?\d)?'
      check: numbers.au_medicare
      keys: [medicare, medicare id, medicare card]
    - variant: au_ihi
      pattern: '8003[ ]?60\d\d[ ]?\d{4}[ ]?\d{4}'
      check: stdnum.luhn
      keys: [ihi, individual healthcare identifier]
    - variant: ca_ohip
      pattern: '[1-9]\d{3}[ -]?\d{3}[ -]?\d{3}(?:[ -]?[A-Z]{2})?'
      check: numbers.ca_ohip
      keys: [ohip, ohip card, ontario health card]
    - variant: ca_ramq
      pattern: '[A-Z]{4}[ ]?\d{4}[ ]?\d{4}'
      keys: [ramq, assurance maladie]
    - variant: de_kvnr
      pattern: '[A-Z]\d{9}'
      check: numbers.de_kvnr
      keys: [kvnr, krankenversichertennummer, krankenversicherungsnummer, versichertennummer]
    - variant: br_cns
      pattern: '[12789]\d\d[ .]?\d{4}[ .]?\d{4}[ .]?\d{4}'
      check: numbers.br_cns
      keys: [cns, cartao sus, cartao do sus, cartao nacional de saude]
    - pattern: &any '(?=[A-Z-]{0,12}\d)[A-Z\d][A-Z\d-]{3,22}[A-Z\d] | \d{2,4}(?:[ ]\d{2,4}){2,3}'
      require: numbers.serial
      labelled: medium
    - pattern: *any
      require: numbers.long_serial
      labelled: medium
      near: true
    - pattern: *any
      require: numbers.serial
      labelled: medium
      keys: [abha, abha id, abha address, nhs, medicare, medicare id, medicare card, medicare beneficiary,
             medicare beneficiary id, medicare beneficiary identifier, personal health number, ontario health card]
    # Clubs and teams have members too, so the value must be laid out as US insurers do it.
    - pattern: '(?!MEM|MBR|SUB|USR|BEN)(?:[A-Z]{3}-?\d{9,12} | [A-Z]\d{8,9}(?:-\d\d)?)'
      keys: [insurance id, insured id]
      hints: [member id, member number, subscriber id, subscriber number, beneficiary id, beneficiary number]
      not_of: [slack, team, group, channel, workspace, loyalty, rewards, club, gym, library, newsletter, payout]
      labelled: medium
  matches:
    - Health ID «91-4821-7730-5526»
    - ABHA number «91482177305526»
    - Linked «mira.voss@abdm» today
    - ABHA address «mira.voss@hiecm»
    - Billed under «4KT8-Q21-MW93».
    - '{"mbi": "«4KT8Q21MW93»"}'
    - PHN «9482 193 704»
    - NHS no. «943 476 5919»
    - CHI number «1704884821»
    - Medicare card «2482 19370 1»
    - IHI «8003 6048 2193 7058»
    - OHIP «4821-937-051-KT»
    - RAMQ «VOSM 8854 1712»
    - KVNR «V482193703»
    - CNS «748 2193 7055 2607»
    - '{"mrn": "«MR-0048213»"}'
    - "Patient ID: «PT-48213»"
    - The medical record number that we hold is «48-21-9370».
    - Health plan beneficiary number «HP48-2193-705»
    - Medicare number «482-19-3705-A»
    - "Member ID: «XJB482193705»"
  ignores:
    - '{"health_check_id": "48217730"}'
    - '{"member_id": "48217730", "patient_id": 17}'
    - "Slack member ID: U04821937"
    - Medicaid 2019-2020 enrolment, and medical records for about 1200000 people
    - 4KT8-Q21-MO93
