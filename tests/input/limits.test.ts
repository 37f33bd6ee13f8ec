import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { mainnet } from 'wallet-modal/networks'
import { createSIWXMessage } from 'wallet-modal/siwx'
import { readAmount } from '../../kit/modal/src/amounts/parseAmount.ts'
import { parseAddress } from '../../kit/modal/src/chains/evm/address.ts'
import { messageOf } from '../../kit/modal/src/connections/walletErrors.ts'
import { readRecipient } from '../../kit/modal/src/recipients/recipient.ts'
import { cleanToken } from '../../kit/modal/src/tokens/token.ts'
import { parseJson } from '../../kit/protocol/src/config/jsonSyntax.ts'
import { readConfig } from '../../kit/protocol/src/config/readConfig.ts'
import { toNetwork } from '../../kit/protocol/src/networks/network.ts'
import { checkSettings } from '../../kit/protocol/src/settings/check.ts'
import { normalizeEmail } from '../../kit/protocol/src/text/email.ts'
import { inRoot } from '../../scripts/lib/paths.mjs'

const ADDRESS = '0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266'
const rows = readFileSync(inRoot('docs/reference/limits.md'), 'utf8')
  .split('\n')
  .map((line) => line.split('|').map((cell) => cell.trim()))

const word = (length: number, start = '') => start.padEnd(length, 'a')
const fits = (settings: object) => !checkSettings({ networks: [mainnet], ...settings }).problems
const token = (fields: object) => cleanToken({ name: '', symbol: '', decimals: 0, ...fields })

function signInText(statement: string) {
  const site = { domain: 'app.example', uri: 'https://app.example', nonce: 'abcdefgh' }
  try {
    return String(createSIWXMessage({ ...site, chainId: 'eip155:1', accountAddress: ADDRESS, statement }))
  } catch {
    return ''
  }
}

/** Whether an input of this size is taken whole, by the start of its row. */
const TAKES: Record<string, (size: number) => unknown> = {
  'A text': (size) => fits({ messages: { title: word(size) } }),
  'Items in a list': (size) => fits({ featuredWalletIds: Array(size).fill('a') }),
  'A URL': (size) => fits({ termsConditionsUrl: word(size, 'https://app.example/') }),
  'An inline image': (size) => fits({ connectorImages: { a: word(size, 'data:image/png;base64,') } }),
  'A config, for the CLI': (size) => !readConfig('{ "networks": ["base"] }'.padEnd(size)).problems,
  'Levels of nesting': (size) => !parseJson('['.repeat(size) + ']'.repeat(size)).problem,
  'An amount': (size) => readAmount('1'.padStart(size, '0'), 18, 'en').status === 'valid',
  'A recipient': (size) =>
    readRecipient(ADDRESS.padEnd(size), toNetwork(mainnet), parseAddress).status === 'address',
  'An email address': (size) => normalizeEmail(word(size, `${word(64)}@${word(63)}.${word(63)}.`)),
  "A wallet's, token's": (size) => token({ name: word(size) }).name === word(size),
  "A token's symbol": (size) => token({ symbol: word(size) }).symbol === word(size),
  "A wallet's error message": (size) => messageOf(word(size)) === word(size),
  'A sign-in message': (size) => signInText(word(size - signInText('a').length + 1)),
}

test.each(Object.entries(TAKES))('the documented limit is the real one: %s', (what, takes) => {
  const limit = Number(rows.find((cells) => cells[1]?.startsWith(what))?.[2].replaceAll(',', ''))
  expect([!!takes(limit), !!takes(limit + 1)]).toEqual([true, false])
})
