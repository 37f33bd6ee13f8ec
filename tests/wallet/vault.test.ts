import { randomBytes } from 'node:crypto'
import * as v from 'valibot'
import { expect, onTestFinished, test, vi } from 'vitest'
import { MAX_PASSKEYS, vaultSchema } from '../../kit/protocol/src/embedded/vault.ts'
import { generateKeys } from '../../kit/protocol/src/embedded/walletKeys.ts'
import { lockOfNewPasskey } from '../../kit/wallet/src/vault/passkeys.ts'
import { createRecoveryCode, dataKeyByCode, lockOfCode } from '../../kit/wallet/src/vault/recoveryCode.ts'
import { createLock, dataKeyBy, decrypt, openVault, sealVault } from '../../kit/wallet/src/vault/vault.ts'

const CODE = '01AB-CDEF-GHJK-MNPQ-RSTV-WXYZ-2345'
const newSecret = () => new Uint8Array(randomBytes(32))
const passkey = { credentialId: 'a'.repeat(1364), name: 'n'.repeat(100) }

test('a recovery code has 28 characters of Crockford’s alphabet, and uses all of it', () => {
  const codes = Array.from({ length: 200 }, createRecoveryCode)
  for (const code of codes) expect(code).toMatch(/^([\dA-HJKMNP-TV-Z]{4}-){6}[\dA-HJKMNP-TV-Z]{4}$/)
  expect(new Set(codes.join('').replaceAll('-', '')).size).toBe(32)
})

test('a code opens its vault however it is typed, and no other code does', async () => {
  const { vault, keys } = await sealVault(generateKeys(), [await lockOfCode(CODE, CODE.toLowerCase())])
  const forms = [
    CODE,
    ` ${CODE.replaceAll('-', ' ')}\r\n`,
    CODE.replaceAll('-', '–'),
    `\ufeff${CODE.replace('01', 'ol')}`,
    CODE.replace('01', '０Ｉ'),
  ]
  for (const typed of forms)
    expect((await openVault(vault, await dataKeyByCode(typed, vault))).keys).toEqual(keys)
  for (const typed of ['', CODE.slice(1), `${CODE}6`, CODE.replace('2345', '2346')]) {
    await expect(dataKeyByCode(typed, vault)).rejects.toThrow('That code is not right')
    await expect(lockOfCode(CODE, typed)).rejects.toThrow('That code is not right')
  }
})

test('nothing that a removed way in could open is of use on the next vault, which an absent passkey still opens', async () => {
  const [kept, removed] = [newSecret(), newSecret()]
  const old = await sealVault(generateKeys(), [
    await createLock(kept, passkey),
    await createLock(removed, passkey),
  ])
  const dataKey = (await dataKeyBy(removed, old.vault.waysIn[1], old.vault))!
  const { keys, locks } = await openVault(old.vault, dataKey)
  const { vault } = await sealVault(keys, [locks[0]])

  await expect(openVault(vault, dataKey)).rejects.toThrow('decryption operation failed')
  await expect(
    dataKeyBy(removed, { ...old.vault.waysIn[1], dataKey: vault.waysIn[0].dataKey }, vault),
  ).rejects.toThrow()
  expect(Buffer.from(await decrypt(old.vault.contents, dataKey.bytes)).toString()).not.toContain('"d"')
  expect((await openVault(vault, (await dataKeyBy(kept, vault.waysIn[0], vault))!)).keys).toEqual(keys)
})

test('a way in that was slipped into the stored vault gets no later data key', async () => {
  const { vault, dataKey, locks } = await sealVault(generateKeys(), [await lockOfCode(CODE, CODE)])
  const planted = (await sealVault(generateKeys(), [await createLock(newSecret(), passkey)])).vault.waysIn
  expect((await openVault({ ...vault, waysIn: [...vault.waysIn, ...planted] }, dataKey)).locks).toEqual(locks)
})

test('a passkey counts only with a whole PRF result, in whichever form a password manager writes it', async () => {
  onTestFinished(() => void vi.unstubAllGlobals())
  vi.stubGlobal('location', { hostname: 'wallet.example' })
  const lockBy = (first: unknown) => {
    const answer = async () => ({
      id: 'abcd',
      getClientExtensionResults: () => ({ prf: { enabled: true, results: { first } } }),
    })
    vi.stubGlobal('navigator', { userAgent: '', credentials: { create: answer, get: answer } })
    return lockOfNewPasskey('ada', [])
  }
  const secret = newSecret()
  for (const first of [secret.buffer, secret, [...secret]]) {
    const { vault, dataKey } = await sealVault(generateKeys(), [await lockBy(first)])
    expect(await dataKeyBy(secret, vault.waysIn[0], vault)).toEqual(dataKey)
  }
  for (const first of [undefined, null, {}, '32', 'c2VjcmV0', secret.slice(1), new ArrayBuffer(32)])
    await expect(lockBy(first)).rejects.toThrow('has no PRF')
})

test('the largest vault fits the server’s limits', async () => {
  const passkeys = await Promise.all(
    Array.from({ length: MAX_PASSKEYS }, () => createLock(newSecret(), passkey)),
  )
  const { vault } = await sealVault(generateKeys(), [...passkeys, await lockOfCode(CODE, CODE)])
  expect(v.is(vaultSchema, vault)).toBe(true)
  expect(JSON.stringify(vault).length).toBeLessThan(60_000)
})
