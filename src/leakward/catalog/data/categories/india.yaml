aadhaar:
  name: Aadhaar number
  groups: [government_id]
  source: UIDAI's twelve digits with a Verhoeff check digit; stdnum.in_.aadhaar
  sample: end
  keys: [aadhaar, aadhar, adhaar, aadhaar card, aadhar card, aadhaar id, uidai]
  forms:
    - pattern: '[2-9]\d{3}([ -])\d{4}\1\d{4}(?![ ]\d{4}\b)'
      check: stdnum.in_.aadhaar
      alone: high
      shapes: ["9999[ -]9999[ -]9999"]
      against: [goods]
      not_after: '\b\d{4}[ ]'
      hints: [uid, national id, id number, government id, document number]
    # The lookahead leaves out a time written as 202403011030.
    - pattern: '(?!20[0-3]\d(?:0\d|1[0-2])[0-3]\d[0-2]\d[0-5]\d)[2-9]\d{11}'
      check: stdnum.in_.aadhaar
      alone: medium
      shapes: ["999999999999[ .:]"]
      against: [numbers, goods]
      not_after: '[\w:][:/] | \#'
      hints: [national id, id number, government id]
    - pattern: '\d{4}[ -]?\d{4}[ -]?\d{4}'
      check: stdnum.in_.aadhaar
  matches:
    - It is «2341 2341 2346», thanks
    - «234123412346»
    - Aadhaar no. «2341 2341 2340»
  ignores:
    - "234123412340"
    - order 234123412346
    - arn:aws:sns:ap-south-1:234123412346:alerts
    - arn:aws:iam::234123412346:role/app
    - 6f1c2a90-7b1e-4c55-9a10-234123412346
    - "aadhaar: XXXX XXXX 2346"

pan:
  name: PAN
  groups: [government_id, financial]
  source: India's Permanent Account Number; stdnum.in_.pan
  sample: end
  keys: [pan, pan card, permanent account number]
  forms:
    - pattern: '[A-Z]{5}\d{4}[A-Z]'
      check: stdnum.in_.pan
      alone: high
      shapes: ["aaaaa9999a"]
    - pattern: '[a-z]{5}\d{4}[a-z]'
      check: stdnum.in_.pan
  matches:
    - Filed under «ACUPV7085R»
    - PAN «ABCDE1234F»
  ignores:
    - ABCDE1234F
    - '{"pan": "left"}'

gstin:
  name: GSTIN
  groups: [government_id, financial]
  source: India's GST identification number; stdnum.in_.gstin
  sample: end
  keys: [gstin, gst, gst id]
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
  keys: [ifsc, ifsc code]
  forms:
    - pattern: '[A-Z]{4}0(?!00000)\d{6}'
      alone: medium
      shapes: ["aaaa9999999"]
      against: [numbers, goods]
    - pattern: '(?i:[A-Z]{4}0[A-Z\d]{6})'
  matches:
    - Branch «HDFC0001234»
    - ifsc=«barb0vjpune»
  ignores:
    - '{"sku": "ITEM0001234"}'

upi_id:
  name: UPI ID
  groups: [financial]
  source: NPCI's virtual payment address, with the handles of the large apps and banks
  sample: start
  keys: [upi, upi id, vpa, upi address, upi handle, vpa address]
  forms:
    - pattern: >-
        [A-Za-z0-9][\w.-]{1,63}+@(?i:ok(?:axis|hdfcbank|icici|sbi|bizaxis)|ybl|ibl|axl|upi|paytm|pt(?:yes|axis|hdfc|sbi)
        |y?apl|rapl|wa(?:axis|icici|sbi|hdfcbank)|sbi|icici|hdfcbank|axisbank|axisb|kotak|kmbl|yesbank|pnb|cnrb|barodampay
        |idfcbank|indus|federal|fbl|airtel|freecharge|ikwik|jupiteraxis|naviaxis|superyes)
      alone: high
      shapes: ["*[a9]@aaa"]
      lead: '[A-Za-z0-9_.-]'
    - pattern: '[A-Za-z0-9][\w.-]{1,63}+@[A-Za-z]{2,30}'
      hints: [pa]
  matches:
    - Pay «mira.voss@okhdfcbank» or «9876543210@ybl».
    - '{"vpa": "«mira@newbank»"}'
  ignores:
    - root@localhost and react@latest

voter_id:
  name: voter ID
  groups: [government_id]
  source: India's EPIC number; stdnum.in_.epic
  sample: end
  keys: [voter id, voter card, voter id card, voter number, epic number, epic no]
  forms:
    - pattern: '[A-Z]{3}\d{7}'
      check: stdnum.in_.epic
      hints: [epic]
      phrases: [epic]
  matches:
    - Voter ID «WKH1186253»
  ignores:
    - WKH1186253

vehicle_reg:
  name: vehicle registration
  groups: [government_id]
  source: India's state and Bharat series; other plates by their label
  sample: end
  keys: [vehicle reg, vehicle registration, vehicle number, vehicle no, license plate, licence plate, number plate,
         plate number, registration plate]
  forms:
    - pattern: >-
        (?:A[NPRS]|BR|C[GH]|D[DLN]|G[AJ]|H[PR]|J[HK]|K[AL]|L[AD]|M[HLNPZ]|NL|O[DR]|P[BY]|RJ|SK|T[GNRS]|U[KP]|WB)
        [ -]?\d\d?[ -]?[A-Z]{1,3}[ -]?\d{4} | \d\d[ -]?BH[ -]?\d{4}[ -]?[A-Z]{1,2}
      alone: medium
      shapes: ["aa[ -]?99[ -]?aa[ -]?9999"]
      against: [numbers, goods]
      hints: [registration, reg, vehicle, plate]
      phrases: [vehicle, car]
    - pattern: '(?=[A-Z -]{0,8}\d)(?=.{5})[A-Z\d]{1,8}(?:[ -][A-Z\d]{1,5}){0,3}'
      labelled: medium
  matches:
    - Towed «MH 12 AB 4821» away
    - '{"license_plate": "«7KXR219»"}'
  ignores:
    - ZZ12AB4821
