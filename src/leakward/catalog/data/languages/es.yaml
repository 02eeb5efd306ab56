glossary:
  phone: teléfono, tlf
  number: número, núm, nº
  is: es
matches:
  phone: ["Mi teléfono es «612 345 678»"]
