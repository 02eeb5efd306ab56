salary:
  name: salary or income
  groups: [financial]
  source: The fields of payroll and loan application forms
  keys: [salary, annual income, monthly income, yearly income, household income, personal income, applicant income,
         annual pay, base pay, gross pay, net pay, take home pay, hourly wage, salary amount, annual ctc, current ctc]
  not_of: [min, max, minimum, maximum, avg, average, mean, median, total, sum, typical, starting, job, range]
  forms:
    - pattern: >-
        (?:(?:[$€£₹¥]|Rs\.?|USD|EUR|GBP|INR|CAD|AUD)[ ]?)?+
        (?:[1-9]\d{0,2}(?:[,.]\d{2,3}){0,2}[,.]\d{3}(?:[.,]\d\d)?|[1-9]\d{2,8}(?:\.\d\d?)?
          |[1-9]\d{0,2}(?:\.\d\d?)?(?:[kK]|[ ]?(?:LPA|lakhs?))|(?<=[$€£])[1-9]\d(?:\.\d\d)?)
        (?![ ]?[-–+%]|[ ]to[ ]|,\d{3}|[ ](?:million|billion))
      link: verb
      labelled: medium
      phrases: [i earn, he earns, she earns, my income, his income, her income]
  matches:
    - '{"salary": «85000», "annual_income": "«₹12,50,000»"}'
    - I earn «$72k» a year.
  ignores:
    - '{"min_salary": 60000, "net_income": 4800000, "salary": 0}'
    - "Salary: $60,000 - $80,000"
    - if salary > 50000

employee_id:
  name: employee ID
  groups: [identity]
  source: SCIM's employeeNumber (RFC 7643). The numbers share no format, so only a label marks one
  sample: end
  keys: [employee id, employee number, employee no, employee code, emp id, emp no, emp code, staff id, staff number,
         payroll number, personnel number]
  forms:
    - &reference
      pattern: '(?=[A-Za-z/-]{0,10}\d)[A-Za-z\d]{1,20}+(?:[/-][A-Za-z\d]{1,12}+){0,3}(?<=[\w/-]{4})'
      require: answers.reference
      link: verb
      labelled: medium
    - &lettered
      pattern: '[A-Z]{1,5}-?\d{4,12} | \d{5,12}'
      require: answers.reference
      labelled: medium
  matches:
    - '{"employee_id": "«E-48213»"}'
    - Employee number «004821» has left.
  ignores:
    - '{"employee_id": 7, "employee_count": 4821}'
    - "employee_id: int64"

student_id:
  name: student ID
  groups: [identity]
  source: The numbers share no format, so only a label marks one
  sample: end
  keys: [student id, student number, student no, roll number, roll no, matriculation number]
  forms: [*reference, *lettered]
  matches:
    - "Roll no: «21CS4821»"
    - '{"studentId": "«S0048213»"}'
  ignores:
    - '{"student_id": "{id}", "students": 4821}'
