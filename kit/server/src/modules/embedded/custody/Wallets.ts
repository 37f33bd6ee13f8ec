import type { Custody, WalletProfile } from '@wallet-modal/protocol/embedded/frameConfig'
import { passkeysOf, type Vault } from '@wallet-modal/protocol/embedded/vault'
import { addressesOf, type WalletKeys } from '@wallet-modal/protocol/embedded/walletKeys'
import { and, eq } from 'drizzle-orm'
import type { Database } from '../../../database/database.ts'
import { placeholdersOf, prepare, type Prepared } from '../../../database/prepare.ts'
import type { Clock } from '../../../time.ts'
import { refusal, walletChanged } from '../refusal.ts'
import { wallets } from '../tables.ts'
import type { Keyring } from './Keyring.ts'
import type { Identity, Login } from './Logins.ts'

export type Wallet = typeof wallets.$inferSelect

export type NewWallet = WalletKeys | ({ vault: Vault } & Pick<Wallet, 'evmAddress' | 'solanaAddress'>)

export const custodyOf = ({ passkeys }: Wallet): Custody => (passkeys === null ? 'operator' : 'user')

/** The host page can get an app's token, and a stranger can lead anyone to confirm their Farcaster code. */
export const needsUserCustody = ({ login }: Identity): boolean => login === 'jwt' || login === 'farcaster'

export function profileOf({ wallet, login }: { wallet: Wallet; login: Login }): WalletProfile {
  const { evmAddress, solanaAddress, accountType } = wallet
  const { email, userName } = login
  const hasOneAddress = wallet.smartAccount === 'delegated'
  return { login: login.login, email, userName, evmAddress, solanaAddress, accountType, hasOneAddress }
}

export class Wallets {
  readonly #add: Prepared<Wallet, Wallet[]>

  constructor(
    private readonly db: Database,
    private readonly keyring: Keyring,
    private readonly now: Clock,
    private readonly custody: Custody,
  ) {
    this.#add = prepare(db.insert(wallets).values(placeholdersOf(wallets)).onConflictDoNothing().returning())
  }

  /** Who would hold a wallet that this login made now. */
  custodyFor(identity: Identity): Custody {
    return needsUserCustody(identity) ? 'user' : this.custody
  }

  /** Resolves after the commit. When two first logins race, the later one's keys are dropped and it gets the other's wallet. */
  async create({ id: anchor, walletId: id, project }: Login, contents: NewWallet): Promise<Wallet> {
    const isUserHeld = 'vault' in contents
    const { evmAddress, solanaAddress } = isUserHeld ? contents : addressesOf(contents)
    const passkeys = isUserHeld ? passkeysOf(contents.vault).length : null
    const sealed = await this.keyring.seal(contents, { id, project })
    const [added] = await this.#add({
      id,
      project,
      anchor,
      evmAddress,
      solanaAddress,
      accountType: null,
      passkeys,
      smartAccount: 'delegated',
      ...sealed,
      createdAt: this.now(),
    })
    return added ?? ((await this.db.select().from(wallets).where(eq(wallets.id, id)))[0] as Wallet)
  }

  async keysOf(wallet: Wallet): Promise<WalletKeys> {
    const contents = await this.keyring.open(wallet)
    if ('vault' in contents) throw refusal(403, 'ACTION_NOT_ALLOWED', 'Only its user has this wallet’s keys')
    return contents
  }

  async vaultOf(wallet: Wallet): Promise<Vault | undefined> {
    if (custodyOf(wallet) === 'operator') return undefined
    const contents = await this.keyring.open(wallet)
    return 'vault' in contents ? contents.vault : undefined
  }

  /** One statement puts the vault in place of what was there, be that the operator's copy of the keys. */
  async storeVault(wallet: Wallet, vault: Vault): Promise<void> {
    const { id, evmAddress, solanaAddress, envelope } = wallet
    const sealed = await this.keyring.seal({ vault, evmAddress, solanaAddress }, wallet)
    const changed = await this.db
      .update(wallets)
      .set({ ...sealed, passkeys: passkeysOf(vault).length })
      .where(and(eq(wallets.id, id), eq(wallets.envelope, envelope)))
      .returning({ id: wallets.id })
    if (changed.length === 0) throw walletChanged()
  }

  async setAccountType(wallet: Wallet, accountType: Wallet['accountType']): Promise<Wallet> {
    await this.db.update(wallets).set({ accountType }).where(eq(wallets.id, wallet.id))
    return { ...wallet, accountType }
  }
}
