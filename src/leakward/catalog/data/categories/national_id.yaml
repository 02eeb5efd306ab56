# Under a key such as `national_id`, the first form whose check holds names the variant, so stricter checks come first.
# A form is only `medium` alone, so that any label decides the category.
national_id:
  name: national ID number
  groups: [government_id]
  source: >-
    The stdnum module that each form names; HMRC's rules for National Insurance prefixes; Germany's regulation on the
    pension insurance number (VKVV); the weights in common use for Singapore's check letter; others by their label
  sample: end
  keys: [national id, national identity, national identity number, national identification number, national id card,
         identity card, id card number, identity number, government id, govt id, citizen id, citizen number,
         personal identity code, personal identity number, resident registration number, civil registration number]
  forms:
    - variant: uk_nino
      pattern: '[A-Z]{2}[ ]\d\d[ ]\d\d[ ]\d\d[ ][A-D]'
      check: numbers.uk_nino
      keys: &nino [national insurance, nino, ni number, ni no]
      alone: medium
      shapes: ["aa 99 99 99 a"]
      against: [goods]
    - variant: uk_nino
      pattern: '(?i:[A-Z]{2}[ -]?\d\d[ -]?\d\d[ -]?\d\d[ -]?[A-D])'
      check: numbers.uk_nino
      keys: *nino
    - variant: sg_nric
      pattern: '[STFGM]\d{7}[A-Z] | [stfgm]\d{7}[a-z]'
      check: numbers.sg_nric
      keys: [nric, nric/fin, uinfin, fin, foreign identification number]
      alone: medium
      shapes: ["a9999999a[ .:]"]
      against: [numbers, goods]
    - variant: es_dni
      pattern: '\d{8}-?[A-Z]'
      check: stdnum.es.dni
      keys: &dni [dni, documento nacional de identidad]
      alone: medium
      shapes: ["99999999-?a[ .:]"]
      against: [numbers, goods, versions]
      not_after: '[\w:][:/] | \#'
    - variant: es_dni
      pattern: '\d\d\.?\d{3}\.?\d{3}(?:[ -]?[A-Z]|-?[a-z])'
      check: numbers.es_dni
      keys: *dni
    - variant: es_nie
      pattern: '[XYZ]-?\d{7}-?[A-Z]'
      check: stdnum.es.nie
      keys: [nie, numero de identidad de extranjero]
      alone: medium
      shapes: ["a-?9999999-?a[ .:]"]
      against: [numbers, goods]
    - variant: fi_hetu
      pattern: '[0-3]\d[01]\d{3}[-+A-FU-Y]\d{3}[\dA-Y]'
      check: numbers.fi_hetu
      keys: [hetu, henkilotunnus]
      alone: medium
      shapes: ["999999[-+a]999[9a][ .:]"]
      against: [numbers, goods, versions]
      not_after: '[\w:][:/] | \#'
    - variant: fr_nir
      pattern: '[1-478][ .]?\d\d[ .]?\d\d[ .]?(?:\d\d|2[AB])[ .]?\d{3}[ .]?\d{3}[ .]?\d\d'
      check: stdnum.fr.nir
      keys: [nir, insee, securite sociale, numero de secu, carte vitale]
      hints: [ssn, social security]
      phrases: [social security]
    - variant: be_nn
      pattern: '\d\d[ .]?\d\d[ .]?\d\d[ .-]?\d{3}[ .-]?\d\d'
      check: stdnum.be.ssn
      keys: [rijksregisternummer, registre national, national register number, niss, insz]
    - variant: no_fnr
      pattern: '\d{6}[ ]?\d{5}'
      check: stdnum.no.fodselsnummer
      keys: [fodselsnummer, personnummer]
    - variant: pl_pesel
      pattern: '\d{11}'
      check: stdnum.pl.pesel
      keys: [pesel]
    - variant: ee_ik
      pattern: '[1-8]\d{10}'
      check: stdnum.ee.ik
      keys: [isikukood]
    - variant: lt_ak
      pattern: '\d{11}'
      check: stdnum.lt.asmens
      keys: [asmens kodas]
    - variant: lv_pk
      pattern: '[0-3]\d{5}-?\d{5}'
      check: stdnum.lv.pvn
      keys: [personas kods]
    - variant: gr_amka
      pattern: '\d{11}'
      check: stdnum.gr.amka
      keys: [amka]
    - variant: hr_oib
      pattern: '\d{11}'
      check: stdnum.hr.oib
      keys: [oib, osobni identifikacijski broj]
    - variant: ro_cnp
      pattern: '[1-9]\d{12}'
      check: stdnum.ro.cnp
      keys: [cnp, cod numeric personal]
    - variant: si_emso
      pattern: '\d{13}'
      check: stdnum.si.emso
      keys: [emso, enotna maticna stevilka obcana]
    - variant: ch_ahv
      pattern: '756\.?\d{4}\.?\d{4}\.?\d\d'
      check: stdnum.ch.ssn
      keys: [ahv, ahv nummer, avs]
    - variant: se_personnummer
      pattern: '(?:19|20)?\d{6}[-+ ]?\d{4}'
      check: stdnum.se.personnummer
      keys: [personnummer, personnr]
    - variant: bg_egn
      pattern: '\d{10}'
      check: stdnum.bg.egn
      keys: [egn]
    # Slovakia shares this number and its name.
    - variant: cz_rc
      pattern: '\d{6}/\d{3,4} | \d{10}'
      check: stdnum.cz.rc
      keys: [rodne cislo, birth number]
    - variant: at_svnr
      pattern: '[1-9]\d{3}[ ]?[0-3]\d[01]\d{3}'
      check: stdnum.at.vnr
      keys: [svnr, vsnr, sv nummer, sozialversicherungsnummer]
    - variant: de_rvnr
      pattern: '\d\d[ ]?\d{6}[ ]?[A-Z][ ]?\d\d[ ]?\d'
      check: numbers.de_rvnr
      keys: [rvnr, svnr, sv nummer, rentenversicherungsnummer, sozialversicherungsnummer]
    - variant: ie_pps
      pattern: '\d{7}[A-W][ABHTWX]?'
      check: stdnum.ie.pps
      keys: [ppsn, pps, personal public service]
    - variant: pt_cc
      pattern: '\d{8}[ ]?\d[ ]?[A-Z]{2}\d'
      check: stdnum.pt.cc
      keys: [cartao de cidadao, citizen card]
    - variant: nl_bsn
      pattern: '\d{9} | \d{4}\.\d\d\.\d{3} | \d{3}[ ]\d{3}[ ]\d{3}'
      check: stdnum.nl.bsn
      keys: [bsn, burgerservicenummer, sofinummer, citizen service number]
    # Those below have no check digit that is always there, so only their own names select them.
    - variant: dk_cpr
      pattern: '[0-3]\d[01]\d{3}[ -]?\d{4}'
      keys: [cpr, cpr nummer]
    - variant: de_id_card
      pattern: '(?=[A-Z]{0,8}\d)[C-Z][C-Z\d]{8}\d?'
      keys: [personalausweis, personalausweisnummer, ausweisnummer]
    - variant: br_rg
      pattern: '\d\d?\.\d{3}\.\d{3}(?:-[\dXx])? | \d{7,8}-[\dXx]'
      keys: [rg, registro geral, carteira de identidade]
    - pattern: &any '(?=[A-Z-]{0,6}\d)[A-Z\d][A-Z\d-]{5,18}[A-Z\d] | \d{2,6}(?:[ ]\d{2,6}){2,4}'
      require: numbers.serial
      labelled: medium
    # Names that other countries use too, or whose values are often mistyped.
    - pattern: *any
      require: numbers.serial
      labelled: medium
      keys: [national insurance, nino, nric, dni, bsn, pesel, personnummer, cnic, curp, emirates id, hkid, mykad]
    - pattern: '\d\d?\.\d{3}\.\d{3}'
      labelled: medium
      keys: [dni]
  matches:
    - It is «JT 48 21 93 C».
    - National Insurance number «JT482193C»
    - Registered as «S4821937C» today
    - Firmado por «48219370P» y «Y4821937R».
    - DNI «48.219.370-P»
    - Asiakas «170488-482E» soitti
    - NIR «2 88 04 75 112 482 67»
    - "Rijksregisternummer: «88.04.17-482.11»"
    - '{"fodselsnummer": "«170488 48214»"}'
    - PESEL «88041748215»
    - Isikukood «48804174825»
    - Asmens kodas «48804171932»
    - Personas kods «170488-14822»
    - AMKA «17048848216»
    - OIB «48219370554»
    - CNP «2880417404822»
    - EMSO «1704988505480»
    - AHV-Nr. «756.4821.9370.59»
    - Personnummer «880417-4822»
    - EGN «8804174827»
    - "rodne_cislo=«885417/4802»"
    - SVNR «4806 170488»
    - Rentenversicherungsnummer «65 170488 V 504»
    - PPS number «4821937C»
    - Cartao de Cidadao «14821937 0 ZX9»
    - BSN «482193700»
    - CPR-nr. «170488-4822»
    - Personalausweis «L4X2T19C7»
    - RG «48.219.370-5»
    - '{"national_id": "«AB-48219370»"}'
    - CNIC «35202-4821937-5»
    - DNI «34.821.937»
  ignores:
    - S4821937Q
    - JT482193C
    - ZZ 48 21 93 C
    - '{"order_id": "48219370K"}'
    - '{"pps": 4821937, "fin": 1, "cpr": 0.25, "nir": 842}'

sin:
  name: Canadian Social Insurance Number
  groups: [government_id]
  source: Nine digits with a Luhn check digit; stdnum.ca.sin
  sample: end
  keys: [sin, social insurance, assurance sociale]
  forms:
    - variant: ca_sin
      pattern: '\d{3}([ -]?)\d{3}\1\d{3}'
      check: stdnum.ca.sin
      hints: [nas]
      phrases: [nas]
  matches:
    - My SIN is «130 692 544»
    - '{"sin": "«046454286»"}'
    - NAS «482 193 703»
  ignores:
    - 130 692 544
    - '{"sin": 0.841470984}'
