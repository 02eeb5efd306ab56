health:
  name: health information
  groups: [medical, special]
  source: >-
    Field names of HL7 FHIR's Condition, AllergyIntolerance and MedicationStatement; ICD-10's code format; the stems of
    the WHO's International Nonproprietary Names
  keys: [diagnosis, diagnoses, medical condition, health condition, medical history, medication, prescription, allergy,
         allergies, symptom, disease, disability, blood group, blood type, icd, icd code, diagnosis code,
         chief complaint, presenting complaint]
  not_of: [error, failure, fault, build, network, incident, system, bug, crash, outage]
  forms:
    # A known condition counts where someone has it, and not where anyone might: "people who have", "cancer research".
    - pattern: &condition >-
        (?<!who[ ]has[ ])(?<!that[ ]has[ ])(?<!which[ ]has[ ])(?<!one[ ]has[ ])(?<!\b[Ii]t[ ]has[ ])
        (?<!\b[Ii]f[ ]I[ ]have[ ])(?<!who[ ]suffers[ ]from[ ])(?<!(?:ople|ents|hose|dren|ults|uals|yone)[ ]suffering[ ]from[ ])
        (?<!(?:ople|ents|hose|dren|ults|uals|yone)[ ]diagnosed[ ]with[ ])
        (?i:(?:(?:an?|both|been[ ]having|had)[ ])?+
        (?P<value>(?:(?:(?:type|stage)[ -]?(?:\d|i{1,3}|iv)|acute|mild|moderate|severe|major|multiple|high|low|early|advanced
          |generali[sz]ed|postpartum|sleep|breast|lung|skin|colon|prostate|brain|blood|bone|liver|ovarian|long
          |[a-z]{2,20}(?:ic|al|ive|ar|ary|oid|ous|ent))[ ]){0,3}
        (?:(?:(?!(?:and|or|but|with|no|in|of|for)\b)[a-z'’-]{1,24}+[ ]){1,3}?
          (?:disease|disorder|syndrome|failure|attacks?|infections?|pain|stones?|injury|fracture|condition|problems
            |deficiency|damage|surgery|transplant|allergy|murmur|clots?|pressure|cholesterol|reflux|fever|throat|loss
            |abuse|addiction|dependence|intolerance|mellitus)
          | hepatitis[ ](?-i:[ABC]) | covid-?19 | diabetes[ ]type[ ][12] | (?!(?-i:aids|cad|als))[a-z][a-z'’]{1,30}+))
        (?![ ](?:research|awareness|patients|cases|rates?|risk|outbreaks?|screening|prevention|vaccines?|data|datasets?
          |detection|stud(?:y|ies)|statistics|support|files?|models?|in[ ](?-i:[A-Z][a-z]+)[.,]|been|become)\b))
      require: health.condition
      variant: diagnosis
      link: verb
      keys: &diagnosis_keys [diagnosis, diagnoses, medical condition, health condition, medical history]
      hints: [condition, conditions, illness, comorbidities, pmh]
      phrases: [has, i have, i've, i also have, i had, he had, she had, patient had, i got, i've got, i live with,
                lives with, a history of, family history of, medical history of, past history of, known case of,
                with a diagnosis of, has a diagnosis of, received a diagnosis of, patient with,
                patient with a diagnosis of, died of]
    - pattern: *condition
      require: health.complaint
      variant: diagnosis
      link: verb
      keys: *diagnosis_keys
      phrases: [suffers from, suffered from, suffering from, i suffer from, tested positive for, tested negative for,
                was treated for, being treated for, been treated for, admitted with, hospitalised with,
                hospitalized with, hospitalised for, hospitalized for, presents with, presented with, complains of,
                recovering from, diagnosed with]
    - pattern: >-
        (?i:(?:an?[ ])?+(?P<value>(?:type[ ][12][ ])?(?:pre-?)?diabetic|asthmatic|epileptic|autistic|schizophrenic|ana?emic
        |hypertensive|immunocompromised|hiv[ -]positive|(?:\d\d?[ ](?:weeks|months)[ ])?pregnant))
      variant: diagnosis
      link: key
      keys: *diagnosis_keys
      phrases: [i am, i'm, he is, she is, patient]
    - pattern: '(?i:(?:non-?)?reactive|positive|negative)'
      variant: diagnosis
      link: verb
      keys: [hiv status, covid status]
    - pattern: >-
        (?<!who[ ]takes[ ])(?<![Ii]t[ ]takes[ ])(?<!commonly[ ]prescribed[ ])(?<!widely[ ]prescribed[ ])(?<!most[ ]prescribed[ ])
        (?i:(?:(?:me|him|her|my|his)[ ])?+(?:\d{1,4}(?:\.\d{1,3})?[ ]?(?:mg|mcg|units)[ ](?:of[ ])?)?+
        (?P<value>[a-z]{4,30}+(?:[ ]\d{1,4}(?:\.\d{1,3})?[ ]?(?:mg|mcg|µg|g|ml|iu|units))?))
      require: health.drug
      variant: medication
      link: verb
      keys: &medication_keys [medication, prescription, medication name, medications name]
      hints: [meds, medicine, medicines, rx]
      phrases: [takes, i take, i took, he took, she took, is taking, i am taking, i'm taking, he is taking,
                she is taking, patient is taking, was taking, been taking,
                started taking, stopped taking, currently taking, prescribed, started on, i am on, i'm on, he is on,
                she is on, patient is on, been on, currently on, put me on, was given, refill of, refill for,
                a prescription for, my prescription for]
    - pattern: >-
        (?<![Ii]t[ ]takes[ ])(?i:(?:(?:me|him|her)[ ])?+(?P<value>[a-z]{4,30}+[ ]\d{1,4}(?:\.\d{1,3})?[ ]?(?:mg|mcg|µg|iu)))
      require: health.dosed_drug
      variant: medication
      link: verb
      keys: *medication_keys
      phrases: [takes, i take, is taking, i am taking, i'm taking, he is taking, she is taking, patient is taking,
                prescribed, started on]
    # Several in a row are one value: "asthma, eczema and gout".
    - pattern: >-
        (?i:(?:(?:(?:type[ ][12]|chronic|severe|mild|high(?:[ ]blood)?)[ ])?+[a-z'’]{3,30}+(?:[ ](?:disease|disorder|cancer))?+,[ ](?!and\b)){0,6}
        (?:(?:type[ ][12]|chronic|severe|mild|high(?:[ ]blood)?)[ ])?+[a-z'’]{3,30}+(?:[ ](?:disease|disorder|cancer))?+(?:,?[ ]and|,)[ ]
        (?:(?:type[ ][12]|chronic|severe|mild|high(?:[ ]blood)?)[ ])?+[a-z'’]{3,30}+(?:[ ](?:disease|disorder|cancer))?+)
      require: health.conditions
      variant: diagnosis
      link: sign
      labelled: medium
      keys: *diagnosis_keys
      phrases: [i have, he has, she has, a history of, suffers from, i suffer from]
    - pattern: >-
        (?i:(?:[a-z]{4,30}+(?:[ ]\d{1,4}(?:\.\d{1,3})?[ ]?(?:mg|mcg|iu|units))?+,[ ]){0,6}
        [a-z]{4,30}+(?:[ ]\d{1,4}(?:\.\d{1,3})?[ ]?(?:mg|mcg|iu|units))?+(?:,?[ ]and|,)[ ]
        [a-z]{4,30}+(?:[ ]\d{1,4}(?:\.\d{1,3})?[ ]?(?:mg|mcg|iu|units))?)
      require: health.drugs
      variant: medication
      link: sign
      labelled: medium
      keys: *medication_keys
      phrases: [takes, i take, is taking, i am taking, i'm taking, he is taking, she is taking, prescribed, i am on, i'm on]
    - pattern: '(?i:(?:tree[ ])?[a-z]{3,30}+(?:[ ](?:stings|mites|drugs))?)'
      require: health.allergen
      link: key
      keys: [allergy, allergies]
      phrases: [is allergic to, i am allergic to, i'm allergic to, he is allergic to, she is allergic to,
                patient is allergic to]

    # Under a label, any value that is not an engineer's.
    - &whole
      pattern: '(?=.{0,40}[^\W\d_]{3})\w(?s:.*)'
      require: health.clinical
      link: key
      variant: diagnosis
      keys: *diagnosis_keys
    - &words
      pattern: >-
        (?<!(?:ople|ents|hose|dren|ults|uals|yone)[ ]diagnosed[ ]with[ ])(?!(?i:such|for|e\.g)\b)[^\W\d_][\w'’-]{2,30}+
        (?:[ ](?!(?:and|but|in|on|at|by|last|since|when|which|who|so|for|after|about|this|today|yesterday)\b)[\w'’-]{1,30}+(?![:=])){0,4}+
        (?![(\[])
      require: health.clinical
      link: sign
      labelled: medium
      variant: diagnosis
      keys: *diagnosis_keys
      phrases: [diagnosed with]
    - &indian
      pattern: '[\u0900-\u0963\u0981-\u09e3]{2,20}+(?:[ ][\u0900-\u0963\u0981-\u09e3]{2,20}+(?![ ]?:)){0,3}+'
      link: sign
      labelled: medium
      variant: diagnosis
      keys: *diagnosis_keys
    - {<<: *indian, variant: medication, keys: *medication_keys}
    - {<<: *whole, variant: medication, keys: *medication_keys}
    - {<<: *words, variant: medication, keys: *medication_keys, phrases: []}
    - pattern: '[A-Z]\d\d(?:\.\d{1,4})?'
      variant: diagnosis
      keys: [diagnosis, diagnoses, icd, icd code, diagnosis code]
    - pattern: '(?:AB|A|B|O)[ ]?(?:[+-](?:ve)?|(?i:positive|negative)) | [A-Z]\d\d(?:\.\d{1,4})?'
    - {<<: *whole, variant: null, keys: []}
    - {<<: *words, variant: null, keys: [], phrases: []}
  matches:
    - '{"diagnosis": "«Type 2 diabetes»", "blood_group": "«O+»"}'
    - He was diagnosed with «chronic asthma» last year.
    - "Allergies: «penicillin»"
    - She suffers from «rheumatoid arthritis» and takes «metformin 500 mg» daily.
    - I have «diabetes», and I am allergic to «peanuts».
    - He has a history of «congestive heart failure» and was prescribed «bisoprolol».
    - I have «type 2 diabetes, gout and hypertension» at present, so I take «metformin and lisinopril 10 mg».
    - The driver tested positive for «COVID-19» on Monday.
    - '{"diagnosis": "«Erdheim-Chester»", "symptoms": "«memory loss»"}'
  ignores:
    - '{"health": "ok", "diagnosis": "N/A"}'
    - The diagnosis is left to a doctor.
    - "diagnosis: The diagnosis to record"
    - diagnosis = record.diagnosis
    - '{"diagnosis": "disk full", "prescription": "restart the worker"}'
    - "symptom: timeout"
    - Metformin is a common treatment for type 2 diabetes.
    - A book on the history of malaria
    - The cluster suffers from high latency and has a history of disk failure.

vital_sign:
  name: vital sign
  groups: [medical, special]
  source: The vital signs profile of HL7 FHIR
  keys: [blood pressure, heart rate, pulse rate, respiratory rate, oxygen saturation, spo, body temperature, bmi,
         body mass index, systolic, diastolic]
  not_of: &not_measured [normal, healthy, ideal, target, average, avg, mean, median, typical, max, maximum, min, minimum]
  forms:
    - pattern: '(?:[12]\d\d|[6-9]\d)[ ]?/[ ]?(?:1[0-5]\d|[3-9]\d)(?:[ ]?mm[ ]?Hg)?'
      keys: [blood pressure, bp]
    - pattern: '(?:[12]\d\d|[3-9]\d)[ ]?(?i:bpm)'
      keys: [heart rate, pulse, pulse rate]
      hints: [hr]
    - pattern: '(?:[12]\d\d|[1-9]\d)(?:\.\d{1,15})?(?:[ ]?(?:%|°[ ]?[CF]|mm[ ]?Hg))?+(?![ ]?[/–]|[ ](?:-|to|or)[ ])'
      link: verb
      labelled: medium
  matches:
    - BP «142/91 mmHg», pulse «88 bpm»
    - '{"heart_rate": «72», "spo2": "«97%»", "bmi": «27.4»}'
  ignores:
    - Normal blood pressure is 120/80.
    - '{"temperature": 37, "pulse": 60, "heartbeat": 30, "max_heart_rate": 190}'

lab_result:
  name: laboratory result
  groups: [medical, special]
  source: The names of common tests in LOINC, and their usual units
  # A label has no digits, so HbA1c is `hba c`.
  keys: [lab result, hba c, blood glucose, blood sugar, blood sugar level,
         fasting glucose, glucose level, total cholesterol,
         cholesterol level, ldl cholesterol, hdl cholesterol, triglycerides, creatinine, egfr, hemoglobin, haemoglobin,
         platelet count, viral load, bilirubin, ferritin, troponin]
  not_of: *not_measured
  forms:
    - pattern: '\d{1,6}(?:\.\d{1,3})?[ ]?(?i:(?:[mµunp]?g|[mµun]mol|m?iu|copies)/[dm]?l|mmol/mol)'
      link: verb
      hints: [glucose, cholesterol, ldl, hdl, tsh, psa, hb]
      phrases: [my cholesterol is, my cholesterol was]
    - pattern: '\d{1,2}(?:\.\d{1,2})?[ ]?%'
      keys: [hba c]
    - pattern: '(?!0+(?![.\d]))\d{1,6}(?:\.\d{1,3})?(?![ ]?[/–%]|[ ](?:-|to|or)[ ])'
      link: verb
      labelled: medium
      phrases: [my cholesterol is, my cholesterol was]
    - pattern: '(?=.{0,40}[^\W\d_]{3})\w(?s:.*)'
      require: answers.finding
      link: key
      keys: [lab result]
  matches:
    - "HbA1c «7.9%», glucose: «182 mg/dL»"
    - '{"creatinine": «1.4», "lab_results": "«TSH elevated»"}'
  ignores:
    - '{"cholesterol": "30 mg", "test_result": "passed", "lab_results": "Lab results"}'
    - Normal blood sugar is 70 to 99 mg/dL.
