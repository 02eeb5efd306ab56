crypto_wallet:
  name: crypto wallet address
  groups: [financial]
  source: Bitcoin's Base58Check and Bech32 (stdnum.bitcoin), and Ethereum's 20-byte addresses
  sample: end
  keys: [wallet, wallet address, crypto wallet, bitcoin address, btc address, ethereum address, eth address]
  forms:
    - pattern: 'bc1[a-z\d]{25,87}'
      check: stdnum.bitcoin
      alone: high
      prefixes: [bc1]
    - pattern: '[13][a-km-zA-HJ-NP-Z1-9]{25,34}'
      check: stdnum.bitcoin
      hints: [address]
      phrases: [bitcoin, btc]
    - pattern: '0x[0-9a-fA-F]{40}'
      phrases: [ethereum, eth]
  matches:
    - Send to «bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4»
    - '{"wallet": "«0x52908400098527886E0F7030069857D2E4169EE7»"}'
  ignores:
    - '{"wallet": "paytm", "commit": "0x52908400098527886e0f7030069857d2e4169ee7"}'
