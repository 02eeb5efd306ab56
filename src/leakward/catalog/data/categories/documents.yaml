driving_licence:
  name: driving licence number
  groups: [government_id]
  source: >-
    India's format of state, office, year and serial; the DVLA's of surname, birth date and initials; the commonest
    layouts of US states and Canadian provinces; other licences by their label
  sample: end
  keys: [driving licence, driving license, driver license, driver licence, drivers license, drivers licence,
         driver's license, driver's licence, drivers lic, driver's lic, driver lic, driver's license id,
         drivers license id, driver license id, driving permit, learner's permit, learner's licence, dl number, dl no,
         dln, cdl, dvla number, cnh]
  not_of: [software, product, server, site, enterprise, volume, windows, office, app, sdk, business, trade, trading,
           export, import, liquor, food, fssai, drug, gaming, banking, broker, contractor, estate, insurance,
           certificate, certification, teaching, pilot, fishing, hunting, marriage, tv, radio, medical, nursing,
           pharmacy, rn]
  forms:
    - variant: in_dl
      pattern: '[A-Z]{2}[ /-]?\d\d[ /-]?(?:19|20)\d\d[ /-]?\d{7}'
      hints: [dl, licence, license]
      phrases: [dl, licence, license]
    - variant: uk_dl
      pattern: '[A-Z][A-Z9]{4}[ ]?\d(?:[05][1-9]|[16][0-2])[0-3]\d\d[ ]?[A-Z][A-Z9]\d[A-Z]{2}'
      hints: [dl, licence, license]
      alone: medium
      shapes: ["aaa[a9][a9]999999a[a9]9aa[ .:]"]
      against: [goods]
    - pattern: >-
        [A-Z]{1,2}[ ]?\d{2,5}(?:[ ]\d{2,6}){1,4} | [A-Z]{1,2}[ ]\d{6,12} | \d{2,4}(?:[ ]\d{3,4}){2,3}
        | (?=[A-Z*-]{0,8}\d)[A-Z\d][A-Z\d*-]{4,18}[A-Z\d] | [a-z]{1,2}\d{6,14}
      require: numbers.serial
      labelled: medium
    - pattern: &state '[A-Za-z]\d{7,14} | [A-Z]\d{3,4}(?:[ -]\d{2,6}){2,3}(?:-\d)? | \d{7,9}'
      require: numbers.long_serial
      labelled: medium
      near: true
    # Much else is licensed, so the bare word needs the layout of a state or a province.
    - pattern: *state
      require: numbers.long_serial
      labelled: medium
      keys: [licence, license, lic, dl]
  matches:
    - DL «MH12 20110048213»
    - Held as «VOSS9854178M97KT» since May
    - Driver's license no. «D4821937»
    - "Driver's licence: «V4821 93705 85417»"
    - The driver's license that I sent was «V4821937».
    - DL# «48219370»
    - License number «V482-193-88-637-0»
  ignores:
    - '{"license": "Apache-2.0"}'
    - Software license number 48219370
    - Driver's license valid until 20310416
    - '{"license": "20240417", "license_id": 48219370}'

passport:
  name: passport number
  groups: [government_id]
  source: ICAO Doc 9303, which allows up to nine letters and digits, and its machine-readable zone of two lines
  sample: end
  keys: [passport, passport id, passport card, passport book, passport document, travel document]
  forms:
    - pattern: >-
        (?=[A-Za-z]{0,4}\d)[A-Za-z\d]{6,9} | (?=[A-Z]{0,8}\d)[A-Z\d]{9} | [A-Z]{1,3}\d{7,9}
        | (?!(?:NO|ID|IS)\b)[A-Z]{1,2}[ -]\d{6,8} | [A-Z]\d\d[ ]\d{5} | [A-Z]\d{3}[ ]\d{4}
        | \d{3}[ -]\d{3}[ -]\d{3} | \d\d[ ]?\d\d[ ]\d{6} | \d\d[ ][A-Z]{2}[ ]\d{5}
    - pattern: '[A-Z]{1,2}\d{7,8} | \d{9}'
      require: numbers.long_serial
      labelled: medium
      near: true
    # The zone's first line holds the name, and the second the number, the birth date and the expiry date.
    - pattern: >-
        P<[A-Z][A-Z<]{41}\s{0,8}[A-Z\d<]{9}\d[A-Z<]{3}\d{7}[MFX<]\d{7}[A-Z\d<]{15}\d
        | P<[A-Z](?=[A-Z<]{2,36}[A-Z]<<[A-Z])[A-Z<]{41}
      alone: high
      prefixes: ["P<"]
    - pattern: '[A-Z\d][A-Z\d<]{8}\d[A-Z][A-Z<]{2}\d\d[01]\d[0-3]\d\d[MFX<]\d\d[01]\d[0-3]\d\d[A-Z\d<]{15}\d'
      alone: high
      shapes: ["*9aaa9999999[a ]9999999", "*9a  9999999[a ]9999999"]
      lead: '[A-Z0-9<]'
  matches:
    - passport no. «K4821937»
    - '{"passportNumber": «548219370»}'
    - Her passport was renewed as «K4821937».
    - "Passport: «K48 21937»"
    - "Scanned:\n«P<UTOVOSS<<MIRA<<<<<<<<<<<<<<<<<<<<<<<<<<<<<\nK4821937<8UTO8804178F3104161<<<<<<<<<<<<<<02»"
    - "Line 2 reads «K4821937<8UTO8804178F3104161<<<<<<<<<<<<<<02»"
  ignores:
    - K4821937
    - Bring your passport tomorrow
    - P<T> extends Base<T>

visa_number:
  name: visa number
  groups: [government_id]
  source: Visas share no format, so only a label marks one. Thirteen digits or more after "Visa" are left to cards
  sample: end
  keys: [visa number, visa no, visa foil, visa sticker, visa control number, evisa number, visa grant number, sevis,
         sevis id]
  forms:
    - pattern: '(?=[A-Z]{0,4}\d)(?!\d{13}|\d{4}-)[A-Z\d][A-Z\d-]{5,14}[A-Z\d]'
      require: numbers.serial
      labelled: medium
    - pattern: '\d{13,14}'
      keys: [visa control number, visa grant number]
  matches:
    - Visa number «K4821937»
    - '{"sevis_id": "«N0048219370»"}'
    - Visa grant number «0048219370552»
  ignores:
    - Visa number ending 4821
    - '{"visa": "H-1B"}'

residence_permit:
  name: residence permit number
  groups: [government_id]
  source: The US A-number of seven to nine digits; other permits by their label
  sample: end
  keys: [residence permit, residency permit, resident permit, residence card, permanent resident card, green card,
         work permit, alien registration, alien number, uscis number, brp number, oci card, oci number, iqama,
         aufenthaltstitel, titre de sejour, permesso di soggiorno]
  forms:
    - pattern: 'A[ -]?\d{3}[ -]\d{3}[ -]\d{3} | (?=[A-Z-]{0,5}\d)[A-Z\d][A-Z\d-]{5,14}[A-Z\d]'
      require: numbers.serial
      labelled: medium
  matches:
    - Residence permit no. «RK4821937»
    - "Alien registration number: «A 048 219 370»"
  ignores:
    - '{"work_permit": "2027-04-17", "green_card": true}'

military_id:
  name: military ID number
  groups: [government_id]
  source: The US Department of Defense's ten-digit EDIPI; others by their label
  sample: end
  keys: [military id, military service number, army number, army id, dod id, edipi, dod benefits number, veteran id]
  forms:
    - pattern: '(?=[A-Z-]{0,5}\d)[A-Z\d][A-Z\d-]{4,14}[A-Z\d]'
      require: numbers.serial
      labelled: medium
  matches:
    - DoD ID number «1482193705»
  ignores:
    - '{"service_number": "48219370", "military_id": null}'

birth_certificate:
  name: birth certificate number
  groups: [government_id]
  source: Registers share no format, so only a label marks one
  sample: end
  keys: [birth certificate, birth certificate id, birth cert, birth registration number, birth registration no]
  forms:
    - pattern: '(?=[A-Z/-]{0,6}\d)[A-Z\d][A-Z\d/-]{4,30}[A-Z\d]'
      require: numbers.serial
      labelled: medium
  matches:
    - Birth certificate no. «B-1988/048219»
  ignores:
    - '{"birth_certificate": "scan.pdf"}'
    - Birth certificate 17/04/2019
