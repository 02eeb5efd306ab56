tax_id:
  name: tax identification number
  groups: [government_id, financial]
  source: The US EIN and ITIN, and Brazil's CPF (stdnum.br.cpf); others by their label
  sample: end
  keys: [tax id, tax number, taxpayer id, tax identification number, tax file number, tin, ein, itin, vat number,
         vat id, cpf]
  forms:
    - pattern: '\d{3}\.\d{3}\.\d{3}-\d\d'
      check: stdnum.br.cpf
      alone: high
      shapes: ["999.999.999-99"]
    - pattern: '\d\d-\d{7} | 9\d\d-\d\d-\d{4}'
    - pattern: '(?=[A-Z]{0,6}\d)[A-Z\d][A-Z\d-]{6,16}[A-Z\d] | \d{2,3}(?:[ ]\d{3}){2,3}'
      require: not_date
      labelled: medium
  matches:
    - EIN «47-4821937»
    - Cliente «390.533.447-05»
    - '{"tax_id": "«DE482193704»"}'
  ignores:
    - '{"tax_id": "txi_1NzQ", "tax": 48219370}'
