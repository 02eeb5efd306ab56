ration_card:
  name: ration card number
  groups: [government_id]
  source: Each Indian state has its own format, so only a label marks one
  sample: end
  keys: [ration card, ration card id, ration number, nfsa id]
  forms:
    - pattern: '(?=[A-Z/-]{0,6}\d)[A-Z\d][A-Z\d/-]{6,18}[A-Z\d]'
      require: numbers.serial
      labelled: medium
  matches:
    - Ration card no. «272004821937»
  ignores:
    - '{"ration_card": "BPL"}'

pension_id:
  name: pension number
  groups: [government_id, financial]
  source: India's twelve-digit UAN and PRAN; Brazil's PIS/PASEP with its check digit; others by their label
  sample: end
  keys: [pension id, pension number, pension no, pensioner id, ppo number, ppo no, pf number, pf no, epf number, epf no,
         pf member id, provident fund number, superannuation number, superannuation member number]
  forms:
    - variant: in_uan
      pattern: '1\d{3}[ -]?\d{4}[ -]?\d{4}'
      keys: [uan]
    - variant: in_pran
      pattern: '\d{4}[ -]?\d{4}[ -]?\d{4}'
      keys: [pran]
    - variant: br_pis
      pattern: '\d{3}\.?\d{5}\.?\d\d-?\d'
      check: numbers.br_pis
      keys: [pis, pasep, pis/pasep]
    - pattern: '(?=[A-Z/-]{0,8}\d)[A-Z\d][A-Z\d/-]{4,26}[A-Z\d]'
      require: numbers.serial
      labelled: medium
  matches:
    - UAN «100482193705»
    - '{"pran": "«110048219370»"}'
    - PIS «148.21937.05-7»
    - PF number «MH/BAN/0048219/000/0003705»
  ignores:
    - '{"pension": 482193, "pis": 1.65}'

social_benefit_id:
  name: social benefit number
  groups: [government_id]
  source: >-
    India's ESIC insurance number; Australia's Centrelink reference of nine digits and a letter; others by their label
  sample: end
  keys: [social benefit id, social benefit number, benefit claim number, welfare id, welfare number, snap case number,
         ebt number, child benefit number, nrega job card, pmjay id, numero allocataire, numero d'allocataire,
         kindergeldnummer]
  forms:
    - variant: in_esic
      pattern: '\d{10} | \d{17} | \d\d-\d\d-\d{6}-\d{3}-\d{4}'
      keys: [esic, esic id, esic ip number, esi number, esi no]
    - variant: au_crn
      pattern: '\d{3}[ -]?\d{3}[ -]?\d{3}[ -]?[A-Z]'
      keys: [crn, centrelink, centrelink reference, centrelink customer reference]
    - pattern: '(?=[A-Z/-]{0,6}\d)[A-Z\d][A-Z\d/-]{4,22}[A-Z\d]'
      require: numbers.serial
      labelled: medium
  matches:
    - ESIC no. «3148219370»
    - Centrelink CRN «482 193 705K»
    - Child benefit number «CHB48219370KT»
  ignores:
    - '{"crn": "48219370", "benefit_id": "48219370"}'
