# Under a key such as `tax_id`, the first form whose check holds names the variant, so stricter checks come first.
tax_id:
  name: tax identification number
  groups: [government_id, financial]
  source: >-
    The stdnum module that each form names; the IRS's ranges for the ITIN; the layouts of the US PTIN and India's TAN;
    others by their label
  sample: end
  keys: [tax id, tax number, taxpayer id, taxpayer number, tax identification, tax identification number,
         tax identifier, taxpayer identification, tax reference, tax registration number, tin, vat number, vat no,
         vat id, vat registration, vat reg]
  forms:
    - variant: br_cpf
      pattern: '\d{3}\.\d{3}\.\d{3}-\d\d'
      check: stdnum.br.cpf
      alone: high
      shapes: ["999.999.999-99"]
    - variant: br_cpf
      pattern: '\d{3}[ .]?\d{3}[ .]?\d{3}[ -]?\d\d'
      check: stdnum.br.cpf
      keys: [cpf, cpf/cnpj, cadastro de pessoas fisicas]
    - variant: br_cnpj
      pattern: '\d\d\.\d{3}\.\d{3}/\d{4}-\d\d'
      check: stdnum.br.cnpj
      keys: &cnpj [cnpj, cpf/cnpj]
      alone: medium
      shapes: ["99.999.999 9999-99"]
    - variant: br_cnpj
      pattern: '[A-Z\d]{2}\.?[A-Z\d]{3}\.?[A-Z\d]{3}/?[A-Z\d]{4}-?\d\d'
      check: stdnum.br.cnpj
      keys: *cnpj
    # Where two people would share a code, letters replace some of its digits.
    - variant: it_cf
      pattern: '(?i:[A-Z]{6}\d[\dL-V][A-EHLMPR-T][\dL-V]{2}[A-Z][\dL-V]{3}[A-Z])'
      check: stdnum.it.codicefiscale
      keys: [codice fiscale, fiscal code]
      hints: [tax code]
      alone: medium
      shapes: ["aaaaaa99a99a"]
    - variant: us_itin
      pattern: '9\d\d-(?:5\d|6[0-5]|7\d|8[0-8]|9[0-24-9])-\d{4}'
      alone: medium
      shapes: ["999-99-9999"]
      against: [numbers, goods]
    - variant: us_itin
      pattern: '9\d\d([ -]?)\d\d\1\d{4}'
      keys: [itin, individual taxpayer identification number]
    - variant: us_ein
      pattern: '\d\d-\d{7}'
      check: stdnum.us.ein
      keys: &ein [ein, fein, employer identification, employer id number]
    - variant: us_ein
      pattern: '\d{9}'
      labelled: medium
      keys: *ein
    - variant: us_ptin
      pattern: 'P-?\d{8}'
      keys: [ptin]
    - variant: eu_vat
      pattern: >-
        (?:AT|B[EG]|C[YZ]|D[EK]|E[ELS]|F[IR]|H[RU]|I[ET]|L[TUV]|MT|NL|P[LT]|RO|S[EIK])[ -]?
        (?=[A-Z]{0,2}[ ]?\d)(?:[A-Z\d]{7,12} | [A-Z\d]{2,4}(?:[ .]\d{2,4}){2,3} | [A-Z\d]{2}[ ]\d{9})
      check: stdnum.eu.vat
      keys: [vat, vatin, ust id, ust idnr, umsatzsteuer id, uid nummer, tva, tva intracommunautaire, btw, btw nummer,
             partita iva, nif, nip, dic, dph, ic dph, cvr, alv, kmkr, pvm, pvn, ddv, momsnummer, adoszam]
    - variant: uk_vat
      pattern: '(?:GB|XI)[ ]?\d{3}[ ]?\d{4}[ ]?\d\d'
      check: stdnum.gb.vat
      keys: [vat, vatin]
    - variant: es_nif
      pattern: '[A-Z]-?\d{7}-?[A-Z\d] | \d{8}-?[A-Z]'
      check: stdnum.es.nif
      keys: [nif, cif, numero de identificacion fiscal]
    - variant: fr_nif
      pattern: '[0-3]\d[ ]?\d\d[ ]?\d{3}[ ]?\d{3}[ ]?\d{3}'
      check: stdnum.fr.nif
      keys: [numero fiscal, numero fiscal de reference, nif]
    - variant: au_abn
      pattern: '\d\d[ ]?\d{3}[ ]?\d{3}[ ]?\d{3}'
      check: stdnum.au.abn
      keys: [abn, australian business number]
    - variant: de_idnr
      pattern: '[1-9]\d[ ]?\d{3}[ ]?\d{3}[ ]?\d{3}'
      check: stdnum.de.idnr
      keys: [steuer id, steuer idnr, idnr, steueridentifikationsnummer, steuerliche identifikationsnummer]
    - variant: it_iva
      pattern: '\d{11}'
      check: stdnum.it.iva
      keys: [partita iva, piva, p iva, codice fiscale]
    - variant: pl_nip
      pattern: '\d{10} | \d{3}-\d{3}-\d\d-\d\d | \d{3}-\d\d-\d\d-\d{3}'
      check: stdnum.pl.nip
      keys: [nip, numer identyfikacji podatkowej]
    # In India, a UTR is the reference of a bank transfer.
    - variant: uk_utr
      pattern: '\d{5}[ ]?\d{5}K?'
      check: numbers.uk_utr
      keys: [unique taxpayer reference, unique tax reference]
      hints: [utr]
      phrases: [utr]
    - variant: at_tin
      pattern: '\d\d[ -]?\d{3}/\d{4}'
      check: stdnum.at.tin
      keys: [abgabenkontonummer, steuernummer]
    - variant: de_stnr
      pattern: '\d{2,3}/\d{3,4}/\d{4,5} | \d{10,13}'
      keys: [steuernummer, steuer nr]
    - variant: au_tfn
      pattern: '\d{2,3}[ -]?\d{3}[ -]?\d{3}'
      check: stdnum.au.tfn
      keys: [tax file number, tfn]
    - variant: pt_nif
      pattern: '[1-9]\d\d[ ]?\d{3}[ ]?\d{3}'
      check: stdnum.pt.nif
      keys: [nif, contribuinte, numero de identificacao fiscal]
    - variant: gr_afm
      pattern: '\d{9}'
      check: stdnum.gr.vat
      keys: [afm]
    - variant: si_tin
      pattern: '[1-9]\d{7}'
      check: stdnum.si.ddv
      keys: [davcna stevilka]
    - variant: ca_bn
      pattern: '\d{5}[ ]?\d{4}[ ]?R[CMPT][ ]?\d{4}'
      check: stdnum.ca.bn
      keys: [business number, bn, hst, gst/hst]
    - variant: sg_uen
      pattern: '\d{8,9}[A-Z] | [RST]\d\d[A-Z]{2}\d{4}[A-Z]'
      check: stdnum.sg.uen
      keys: [uen, unique entity number]
    - variant: in_tan
      pattern: '[A-Z]{4}\d{5}[A-Z]'
      keys: [tan, tax deduction account number]
    - pattern: '\d\d-\d{7} | 9\d\d-\d\d-\d{4}'
    - pattern: &any '(?=[A-Z]{0,6}\d)[A-Z\d][A-Z\d-]{6,16}[A-Z\d] | \d{2,3}(?:[ ]\d{3}){2,3} | (?:\d{3}\.){2}\d{3}-\d\d'
      require: numbers.serial
      labelled: medium
    # Names whose values are often mistyped, or have no form above.
    - pattern: *any
      require: numbers.serial
      labelled: medium
      keys: [tax file number, ein, itin, cpf, individual taxpayer identification number, adoszam, adoazonosito jel,
             ird number]
  matches:
    - Cliente «390.533.447-05»
    - CPF «48219370505»
    - Fornecedor «48.219.370/0001-40»
    - '{"cnpj": "«48219370000140»"}'
    - Intestato a «VSSMRI88D57F205R» oggi
    - Filed with «948-72-1937».
    - ITIN «948721937»
    - EIN «47-4821937»
    - '{"ein": "«474821937»"}'
    - PTIN «P04821937»
    - "USt-IdNr.: «DE482193704»"
    - VAT «GB 482 1937 30»
    - CIF «B48219372»
    - Numero fiscal «14 82 193 705 391»
    - ABN «42 482 193 705»
    - Steuer-ID «48 219 370 546»
    - Partita IVA «04821930155»
    - NIP «482-193-70-00»
    - UTR «54821 93705»
    - Abgabenkontonummer «59-482/1936»
    - Steuernummer «148/219/37055»
    - TFN «482 193 706»
    - NIF «248 219 375»
    - AFM «048219373»
    - Davcna stevilka «48219304»
    - Business number «48219 3703 RT 0001»
    - UEN «201948219Z»
    - TAN «PNEV48219C»
    - Tax ID «07-4821937»
    - '{"tax_id": "«DE482193704»"}'
    - IRD number «48-219-370»
  ignores:
    - '{"tax_id": "txi_1NzQ", "tax": 48219370}'
    - '{"vat": 48219370, "tan": 0.4821937, "utr": "412345678901"}'
    - 48.219.370/0001-00
    - VSSMRI88D57F2059
