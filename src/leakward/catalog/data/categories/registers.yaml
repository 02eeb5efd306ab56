clinician_id:
  name: clinician's registration number
  groups: [government_id]
  source: >-
    The check digits of the US NPI and DEA numbers; the layouts of the UK's GMC and NMC, Australia's Ahpra and France's
    RPPS numbers; others by their label
  sample: end
  keys: [medical license, medical licence, nursing license, nursing licence, physician license, rn license,
         pharmacist license, medical registration number, medical council number, medical council registration,
         prescriber number, medicare provider number]
  forms:
    - variant: us_npi
      pattern: '[12]\d{9}'
      check: numbers.us_npi
      keys: [npi, npi id, national provider identifier, national provider id]
    - variant: us_dea
      pattern: '[A-Z][A-Z9]\d{7}'
      check: numbers.us_dea
      keys: [dea, dea registration, dea license]
    - variant: uk_gmc
      pattern: '\d{7}'
      keys: [gmc number, gmc no, gmc reference, gmc ref, gmc registration]
      hints: [gmc]
    - variant: uk_nmc
      pattern: '\d\d[A-Z]\d{4}[A-Z]'
      keys: [nmc, nmc pin, nmc registration]
    - variant: au_ahpra
      pattern: '[A-Z]{3}\d{10}'
      keys: [ahpra, ahpra registration]
    - variant: fr_rpps
      pattern: '\d{11}'
      keys: [rpps]
    - pattern: '(?=[A-Z/-]{0,8}\d)[A-Z\d][A-Z\d/-]{3,18}[A-Z\d]'
      require: numbers.serial
      labelled: medium
  matches:
    - NPI «1482193707»
    - DEA# «BV4821939»
    - GMC number «4821937»
    - NMC PIN «88D4821E»
    - AHPRA «MED0004821937»
    - RPPS «10048219370»
    - Medical license no. «A-48219»
  ignores:
    - "1482193705"
    - '{"npi": 2, "gmc": "Sierra"}'

brokerage_account:
  name: brokerage account number
  groups: [financial]
  source: India's demat accounts, of sixteen digits at CDSL and IN with fourteen at NSDL; others by their label
  sample: end
  keys: [demat, demat id, bo id, beneficiary owner id, brokerage account id, depotnummer, holder identification number]
  forms:
    - variant: in_demat
      pattern: 'IN\d{6}[ /-]?\d{8} | 1\d{7}[ -]?\d{8}'
      hints: [demat account]
    # As hints, these leave "brokerage account number" to bank_account.
    - pattern: '(?=[A-Z-]{0,4}\d)[A-Z\d][A-Z\d-]{5,16}[A-Z\d]'
      require: numbers.serial
      labelled: medium
      hints: [demat account, brokerage account, trading account, securities account, investment account]
  matches:
    - Demat no. «IN300482 19370552»
    - '{"brokerage_account": "«Z48-219370»"}'
  ignores:
    - '{"brokerage": 4821937, "trading_account": "margin"}'

kyc_id:
  name: KYC identifier
  groups: [government_id, financial]
  source: India's Central KYC identifier of fourteen digits, with a letter before it for some kinds of account
  sample: end
  keys: [ckyc, ckyc id, ckyc identifier, ckyc kin, kyc identifier, kyc identification number, kyc number, kyc no]
  forms:
    - pattern: '[LOS]?\d{14}'
      hints: [kin, kyc id]
  matches:
    - CKYC no. «50048219370552»
  ignores:
    - '{"kyc_id": "kyc_4821937", "kyc": "verified"}'

director_id:
  name: director identification number
  groups: [government_id]
  source: India's eight-digit DIN and DPIN; Australia's director ID, of fifteen digits that start with 036
  sample: end
  keys: [director identification, director id, director din, dpin]
  # Canada numbers its drugs with a DIN of eight digits too.
  not_of: [drug, medication, medicine, product, rx, canada]
  forms:
    - pattern: '[01]\d{7}'
      labelled: medium
      hints: [din]
    - pattern: '036[ ]?\d{5}[ ]?\d{5}[ ]?\d\d'
  matches:
    - "Director (DIN: «04821937»)"
    - Director ID «036 48219 37055 26»
  ignores:
    - DIN 476
    - '{"drug_din": "02482193", "director_id": 4821}'
