import { expect, test } from 'vitest'
import { newAddress } from '../../support/evm.ts'
import { query } from '../../support/postgres.ts'
import { useDatabase } from '../../support/server.ts'
import { newUser, startWalletServer } from '../smart-accounts/user.ts'
import { Browser, newEmail, useStandIns } from './browser.ts'

const standIns = useStandIns(['mailbox', 'bundler'])
const postgres = useDatabase('postgres')
const sqlite = useDatabase('sqlite', { onDisk: true })
const NETWORK = 'eip155:31337'

const starter =
  (database: object) =>
  async (embedded: object, hasLogin = false) => {
    const server = await startWalletServer({ ...standIns.config(embedded), ...database })
    if (hasLogin)
      await server.makeOlder((await new Browser(server).logIn(standIns.mailbox, newEmail())).evmAddress)
    await server.close()
  }

test('a network of smart accounts cannot be dropped or given other contracts once there are older wallets', async () => {
  const start = starter(await sqlite.create())
  const { url: bundlerUrl, contracts } = standIns.devnet.part('bundler')
  const other = {
    [NETWORK]: { bundlerUrl, contracts: { ...contracts, SimpleFactory: contracts.EntryPoint } },
  }
  await start({ smartAccounts: other })
  await start({}, true)
  for (const smartAccounts of [{}, other])
    await expect(start({ smartAccounts })).rejects.toThrow(
      `embedded.smartAccounts.${NETWORK}: it was SimpleFactory ${contracts.SimpleFactory}`,
    )
  await start({})
  await start({ smartAccounts: {}, allowAddressChanges: [`smartAccounts.${NETWORK}`] })
  await start({ smartAccounts: {} })
})

test('wallets with one address hold a network only while they have a session there', async () => {
  const database = await sqlite.create()
  const { url, contracts } = standIns.devnet.part('bundler')
  const smartAccounts = { [NETWORK]: { bundlerUrl: url, paymasterUrl: url, contracts } }
  const visit = async (act: (user) => Promise<unknown>) => {
    const server = await startWalletServer({ ...standIns.config({ smartAccounts }), ...database })
    await act(await newUser(server, standIns.devnet)).finally(server.close)
  }
  await visit((user) => user.state())
  await starter(database)({ smartAccounts: {} })
  const grant = {
    expiry: Math.floor(Date.now() / 1000) + 3600,
    signer: { type: 'account', data: { id: newAddress() } },
    permissions: [
      { type: 'native-token-transfer', policies: [{ type: 'token-allowance', data: { allowance: '0x1' } }] },
    ],
  }
  await visit((user) => user.request('wallet_grantPermissions', [grant]))
  await expect(starter(database)({ smartAccounts: {} })).rejects.toThrow(`embedded.smartAccounts.${NETWORK}`)
})

test('a Facebook app cannot be replaced once it has users, even after it was turned off', async () => {
  const { databaseUrl = '' } = await postgres.create()
  const start = starter({ databaseUrl })
  const app = (clientId: string) => ({ socials: { facebook: { clientId, clientSecret: 'secret' } } })
  await start(app('first'), true)
  await start(app('second'))
  await query(databaseUrl, "update embedded_logins set login = 'facebook'")
  await start({ socials: {} })
  await expect(start(app('third'))).rejects.toThrow('embedded.socials.facebook.clientId: it was second')
})
