driving_licence:
  name: driving licence number
  groups: [government_id]
  source: India's format of state, office, year and serial; other licences by their label
  sample: end
  keys: [driving licence, driving license, driver license, driver licence, drivers license, drivers licence,
         driver's license, driver's licence, dl number, dl no]
  forms:
    - pattern: '[A-Z]{2}[ -]?\d\d[ -]?(?:19|20)\d\d[ -]?\d{7}'
      hints: [dl, licence, license]
      phrases: [dl, licence, license]
    - pattern: '(?=[A-Z-]{0,8}\d)[A-Z\d][A-Z\d-]{4,18}[A-Z\d]'
      require: not_date
      labelled: medium
  matches:
    - DL «MH12 20110048213»
    - Driver's license no. «D4821937»
  ignores:
    - '{"license": "Apache-2.0"}'

passport:
  name: passport number
  groups: [government_id]
  source: ICAO Doc 9303, which allows up to nine letters and digits
  sample: end
  keys: [passport, passport id]
  forms:
    - pattern: '(?=[A-Za-z]{0,4}\d)[A-Za-z\d]{6,9} | [A-Z][ -]\d{7}'
  matches:
    - passport no. «K4821937»
    - '{"passportNumber": «548219370»}'
  ignores:
    - K4821937
    - Bring your passport tomorrow
