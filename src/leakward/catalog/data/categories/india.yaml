aadhaar:
  name: Aadhaar number
  groups: [government_id]
  source: >-
    UIDAI's twelve digits with a Verhoeff check digit (stdnum.in_.aadhaar), its virtual ID (stdnum.in_.vid)
    and its enrolment number
  sample: end
  keys: [aadhaar, aadhar, adhaar, adhar, aadhaar card, aadhar card, adhaar card, adhar card, aadhaar id, aadhar id,
         aadhaar uid, uidai]
  forms:
    - pattern: '[2-9]\d{3}([ -])\d{4}\1\d{4}(?![ ]\d{4}\b)'
      check: stdnum.in_.aadhaar
      alone: high
      shapes: ["9999[ -]9999[ -]9999"]
      against: [goods]
      # Bank accounts and FedEx's parcels have twelve digits too.
      not_after: >-
        \b\d{4}[ ] | \b(?i:account|acct|a/c|checking|savings|fedex)(?i:[ ]no\.?|[ ]number)?[ :\#]{1,3}
      hints: [uid, national id, id number, government id, document number]
    # The lookaheads leave out a time written as 202403011030, and a factor in a formula.
    - pattern: '(?!20[0-3]\d(?:0\d|1[0-2])[0-3]\d[0-2]\d[0-5]\d)[2-9]\d{11}(?!\*[a-z(])'
      check: stdnum.in_.aadhaar
      alone: medium
      shapes: ["999999999999[ .:]"]
      against: [numbers, goods]
      not_after: >-
        [\w:][:/] | \# | \b(?i:account|acct|a/c|checking|savings|fedex)(?i:[ ]no\.?|[ ]number)?[ :]{1,3}
      hints: [national id, id number, government id]
    - pattern: '\d{4}[ -]?\d{4}[ -]?\d{4}'
      check: stdnum.in_.aadhaar
    # Trackers call a visitor a `vid`, so that key counts only for the groups of four on the card.
    - variant: in_vid
      pattern: '[2-9]\d{3}([ -])\d{4}\1\d{4}\1\d{4}'
      check: stdnum.in_.vid
      keys: [vid, virtual id]
    - variant: in_vid
      pattern: '[2-9]\d{3}([ -]?)\d{4}\1\d{4}\1\d{4}'
      check: stdnum.in_.vid
      keys: [aadhaar vid, aadhar vid, aadhaar virtual id, virtual id]
    - variant: in_eid
      pattern: '\d{4}/\d{5}/\d{5}'
      keys: [eid, enrolment, enrolment id, enrollment, enrollment id]
  matches:
    - "VID: «9148 2193 7055 2609»"
    - '{"aadhaar_vid": "«9148219370552609»"}'
    - Enrolment no. «1048/21937/05526»
    - It is «2341 2341 2346», thanks
    - «234123412346»
    - Aadhaar no. «2341 2341 2340»
  ignores:
    - "234123412340"
    - order 234123412346
    - y = x + 234123412346*z
    - arn:aws:sns:ap-south-1:234123412346:alerts
    - arn:aws:iam::234123412346:role/app
    - 6f1c2a90-7b1e-4c55-9a10-234123412346
    - "aadhaar: XXXX XXXX 2346"
    - "FedEx: 2341 2341 2346"
    - '{"vid": "9148219370552600"}'

pan:
  name: PAN
  groups: [government_id, financial]
  source: India's Permanent Account Number; stdnum.in_.pan
  sample: end
  keys: [pan, pan card, pan id, permanent account number]
  forms:
    - pattern: '[A-Z]{5}\d{4}[A-Z]'
      check: stdnum.in_.pan
      alone: high
      shapes: ["aaaaa9999a"]
    - pattern: '(?i:[A-Z]{5}\d{4}[A-Z]) | [A-Z]{5}[ -]\d{4}[ -][A-Z]'
      check: stdnum.in_.pan
  matches:
    - Filed under «ACUPV7085R»
    - PAN «ABCDE1234F»
    - pan card «acupv7085r»
    - PAN no. «ACUPV 7085 R»
  ignores:
    - ABCDE1234F
    - '{"pan": "left"}'

gstin:
  name: GSTIN
  groups: [government_id, financial]
  source: India's GST identification number; stdnum.in_.gstin
  sample: end
  keys: [gstin, gstin/uin, gstn, gst, gst id, gst registration, gst identification]
  forms:
    - pattern: '(?i:\d\d[A-Z]{5}\d{4}[A-Z][A-Z\d]{3})'
      check: stdnum.in_.gstin
      alone: high
      shapes: ["99aaaaa9999a"]
  matches:
    - Billed to «27AAPFU0939F1ZV»
    - GST no. «27AAPFU0939F1ZX»
  ignores:
    - 27AAPFU0939F1ZX
    - '{"gst": 18}'

ifsc:
  name: IFSC code
  groups: [financial]
  source: The Reserve Bank of India's format, with four letters for the bank, a zero and six characters for the branch
  sample: start
  keys: [ifsc, ifsc code, ifs code, neft code, rtgs code]
  forms:
    - pattern: '[A-Z]{4}0(?!00000)\d{6}'
      alone: medium
      shapes: ["aaaa9999999"]
      against: [numbers, goods]
    # A branch code with letters looks like any product code, unless a large bank's code comes before it.
    - pattern: '[A-Z]{4}0(?!0{6})[A-Z\d]{6}'
      alone: medium
      prefixes: [BARB0, BKID0, CBIN0, CNRB0, HDFC0, IBKL0, ICIC0, IDFB0, IDIB0, INDB0, IOBA0, JAKA0, KKBK0, MAHB0, PUNB0,
                 SBIN0, UBIN0, UCBA0, UTIB0, YESB0]
      against: [numbers, goods]
      not_after: '\w'
    - pattern: '(?i:[A-Z]{4}0[A-Z\d]{6})'
  matches:
    - Branch «HDFC0001234»
    - Branch «BARB0VJPUNE»
    - ifsc=«barb0vjpune»
  ignores:
    - '{"sku": "ITEM0001234"}'

upi_id:
  name: UPI ID
  groups: [financial]
  source: NPCI's virtual payment address, with the handles of the large apps and banks
  sample: start
  keys: [upi, upi id, vpa, upi address, upi handle, vpa address, virtual payment address]
  forms:
    - pattern: >-
        (?!(?:root|admin|ubuntu|postgres)@)
        [A-Za-z0-9][\w.-]{1,63}+@(?i:ok(?:axis|hdfcbank|icici|sbi|bizaxis)|ybl|ibl|axl|upi|paytm|pt(?:yes|axis|hdfc|sbi)
        |y?apl|rapl|wa(?:axis|icici|sbi|hdfcbank)|sbi|icici|hdfcbank|axisbank|axisb|kotak|kmbl|yesbank|pnb|cnrb|barodampay
        |idfcbank|indus|federal|fbl|airtel|freecharge|ikwik|superyes|abfspay|aubank|boi|cboi|cbin
        |centralbank|csbpay|dbs|dlb|equitas|hsbc|idbi|idfcfirst|indianbank|iob|jio|jkb|kbl|kvb|mahb
        |pingpay|pockets|postbank|rbl|sib|slc|tmb|uboi
        |unionbank|utbi|timecosmos|yes(?:cred|g)|(?:fk|gw|jupiter|navi|slice)axis|(?:abcd|niyo|okbiz|tap)icici)
      alone: high
      shapes: ["*[a9]@aaa"]
      lead: '[A-Za-z0-9_.-]'
    - pattern: '[A-Za-z0-9][\w.-]{1,63}+@[A-Za-z]{2,30}\d{0,3}'
      hints: [pa]
      phrases: [gpay, google pay, phonepe, paytm, bhim]
      near: true
    # Before a mobile number, any handle will do.
    - pattern: '[6-9]\d{9}(?:-\d)?@(?!localhost|gmail|example)[a-z]{3,20}'
      alone: medium
      shapes: ["9999999999@aaa", "9999999999-9@aaa"]
  matches:
    - Pay «mira.voss@okhdfcbank» or «9876543210@ybl».
    - '{"vpa": "«mira@newbank»"}'
    - Send it to «9848219370@newbank»
  ignores:
    - ssh root@dbs
    - root@localhost and react@latest

voter_id:
  name: voter ID
  groups: [government_id]
  source: >-
    India's EPIC number, and the older one of state, constituency, part and serial. No check digit is known to hold for
    all of them. Other countries' by their label
  sample: end
  keys: [voter id, voter card, voter id card, voter number, voter no, voter's id, voters id, voter identity card,
         voter registration number, elector id, election card, electoral photo identity card]
  forms:
    - pattern: '[A-Z]{3}\d{7}'
      hints: [epic id, voter]
      near: true
    # An epic is also a large ticket, so the word counts only for these layouts.
    - pattern: '(?i:[A-Z]{3}[ /]?\d{7}) | [A-Z]{2}/\d\d/\d{3}/\d{6,7}'
      keys: [epic, epic card]
    - pattern: '(?i:[A-Z]{3}[ /-]?\d{7}) | [A-Z]{2}/\d\d/\d{3}/\d{6,7} | [A-Z]{0,2}\d{8,11}'
      labelled: medium
    - variant: br_titulo
      pattern: '\d{4}[ ]?\d{4}[ ]?\d{4}'
      keys: [titulo de eleitor, titulo eleitoral]
  matches:
    - Voter ID «WKH1186253»
    - Titulo de eleitor «0482 1937 0159»
    - EPIC no. «TKV4821937»
    - Voter card «MH/08/048/219370»
  ignores:
    - WKH1186253
    - '{"epic": "PAY-4821937", "voter_id": 482}'

vehicle_reg:
  name: vehicle registration
  groups: [government_id]
  source: India's state and Bharat series; other plates by their label
  sample: end
  keys: [vehicle reg, vehicle registration, vehicle number, vehicle no, license plate, licence plate, number plate,
         plate number, plate no, registration plate, vehicle plate, car registration, registration mark, vrm]
  forms:
    - pattern: >-
        (?:A[NPRS]|BR|C[GH]|D[DLN]|G[AJ]|H[PR]|J[HK]|K[AL]|L[AD]|M[HLNPZ]|NL|O[DR]|P[BY]|RJ|SK|T[GNRS]|U[KP]|WB)
        [ -]?\d\d?[ -]?[A-Z]{1,3}[ -]?\d{4} | \d\d[ -]?BH[ -]?\d{4}[ -]?[A-Z]{1,2}
      alone: medium
      shapes: ["aa[ -]?99[ -]?aa[ -]?9999", "aa[ -]?9[ -]?aaa[ -]?9999", "99[ -]?aa[ -]?9999[ -]?a"]
      against: [numbers, goods]
      hints: [registration, reg, vehicle, plate, rc]
      phrases: [vehicle, car]
    - pattern: '(?=[A-Z -]{0,8}\d)(?=.{5})[A-Z\d]{1,8}(?:[ -][A-Z\d]{1,5}){0,3}'
      labelled: medium
  matches:
    - Towed «MH 12 AB 4821» away
    - Saw «DL3CAB4821» and «22 BH 4821 KT»
    - '{"license_plate": "«7KXR219»"}'
  ignores:
    - ZZ12AB4821
