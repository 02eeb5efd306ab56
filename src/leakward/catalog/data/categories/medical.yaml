health:
  name: health information
  groups: [medical]
  source: Field names of HL7 FHIR's Condition, AllergyIntolerance and MedicationStatement; ICD-10's code format
  keys: [diagnosis, diagnoses, medical condition, health condition, medical history, medication, prescription, allergy,
         allergies, symptom, disease, disability, blood group, blood type, icd, icd code, diagnosis code]
  not_of: [error, failure, fault, build, network]
  forms:
    - pattern: '(?:AB|A|B|O)[ ]?(?:[+-](?:ve)?|(?i:positive|negative)) | [A-Z]\d\d(?:\.\d{1,4})?'
    - pattern: '(?=.{0,40}[^\W\d_]{3})\w(?s:.*)'
      require: not_remark
      link: key
    - pattern: >-
        [^\W\d_][\w'’-]{2,30}+
        (?:[ ](?!(?:and|but|in|on|at|by|last|since|when|which|who|so|for|after|about|this|today|yesterday)\b)[\w'’-]{1,30}+(?![:=])){0,4}+
        (?![(\[])
      require: not_remark
      link: sign
      labelled: medium
      phrases: [diagnosed with]
  matches:
    - '{"diagnosis": "«Type 2 diabetes»", "blood_group": "«O+»"}'
    - He was diagnosed with «chronic asthma» last year.
    - "Allergies: «penicillin»"
  ignores:
    - '{"health": "ok", "diagnosis": "N/A"}'
    - The diagnosis is left to a doctor.
    - "diagnosis: The diagnosis to record"
    - diagnosis = record.diagnosis
