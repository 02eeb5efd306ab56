vin:
  name: vehicle identification number
  groups: [device]
  source: ISO 3779, with the check digit of 49 CFR 565.15
  sample: end
  keys: [vin, vehicle identification number, chassis number, chassis no]
  forms:
    - pattern: '(?=\d{0,9}[A-Z])[A-HJ-NPR-Z\d]{13}\d{4}'
      check: vin
      alone: medium
      shapes: ["9aa", "9a9", "aaa9", "aa9", "a9a", "aaaa9", "aaaaa9", "aaaaaa9"]
      against: [numbers, goods]
  matches:
    - Sold «1M8GDM9AXKP042788» today
    - "VIN: «WVWZZZ1JZXW000017»"
  ignores:
    - Sold 1M8GDM9A1KP042788 today

imei:
  name: IMEI
  groups: [device]
  source: 3GPP TS 23.003; stdnum.imei
  sample: end
  keys: [imei, imeisv]
  forms:
    - pattern: '\d{14,16} | \d\d[ -]\d{6}[ -]\d{6}(?:[ -]\d\d?)?'
      check: stdnum.imei
  matches:
    - IMEI «35-209900-176148-1»
    - '{"imei1": "«352099001761481»"}'
  ignores:
    - '{"imei": "000000000000000", "serial": "352099001761481"}'

imsi:
  name: IMSI
  groups: [device]
  source: ITU-T E.212
  sample: end
  keys: [imsi]
  forms:
    - pattern: '\d{14,15} | \d{3}[ -]\d{2,3}[ -]\d{9,10}'
  matches:
    - '{"imsi": "«001010048217730»"}'
  ignores:
    - '{"imsi": "00101", "trace": "001010048217730"}'

iccid:
  name: SIM card number
  groups: [device]
  source: ITU-T E.118
  sample: end
  keys: [iccid, icc id, sim number, sim serial, sim card number]
  forms:
    - pattern: '89\d{16,18}F? | 89\d\d(?:[ ]\d{4}){3}[ ]\d{3,4}'
  matches:
    - ICCID «8900100482177305526»
  ignores:
    - '{"sim_number": 2, "id": "8900100482177305526"}'

advertising_id:
  name: advertising ID
  groups: [device]
  source: Apple's IDFA and Google's advertising ID. Both are all zeros for someone who has opted out
  sample: end
  keys: [idfa, gaid, aaid, gps adid, advertising id, advertising identifier, ifa]
  forms:
    - pattern: '(?![0-]{36})[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}'
      link: verb
  matches:
    - '{"device": {"advertisingId": "«4821A7C3-0B5D-4E16-9F20-7730C5526D18»"}}'
  ignores:
    - '{"idfa": "00000000-0000-0000-0000-000000000000", "ad_id": "4821a7c3-0b5d-4e16-9f20-7730c5526d18"}'
