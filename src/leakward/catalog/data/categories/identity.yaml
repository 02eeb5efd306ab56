gender:
  name: gender
  groups: [identity]
  source: ISO/IEC 5218 and the values of HL7 FHIR's AdministrativeGender
  keys: [gender, sex, gender identity]
  not_of: [voice, ssml]
  forms:
    - pattern: '(?i:(?:(?:trans|cis)(?:gender)?[ _-]?)?(?:female|male|woman|man)|non[ _-]?binary|transgender|genderqueer|genderfluid|agender|intersex)'
      link: verb
    - pattern: '[MF](?!/)'
      link: sign
    - pattern: '(?i:[mfxo]|other|diverse)'
      link: key
  matches:
    - '{"gender": "«female»", "sex": "«M»"}'
    - "Gender: «Non-binary»"
  ignores:
    - '{"gender": {"enum": ["male", "female"]}}'
    - '{"voice": {"ssmlGender": "FEMALE"}, "gender": "unknown"}'
